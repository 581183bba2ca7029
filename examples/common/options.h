/* The command line. */
#ifndef EXAMPLES_OPTIONS_H
#define EXAMPLES_OPTIONS_H

#include <clade/base.h>

typedef struct options {
    const char *model, *output;
    int cells, frames, steps, width;
    bool wants_help;
} options;

/* Describes every option but --cells, whose meaning is the program's own. */
extern const char frame_usage[];

/* `cells` is the default. */
clade_status parse_options(int argc, char **argv, int cells, int most_cells, options *chosen);

#endif
