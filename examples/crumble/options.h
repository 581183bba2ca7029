/* The command line. */
#ifndef CRUMBLE_OPTIONS_H
#define CRUMBLE_OPTIONS_H

#include <clade/base.h>

typedef struct options {
    const char *model, *output;
    int cells, frames, steps, width;
    bool wants_help;
} options;

extern const char usage[];

clade_status parse_options(int argc, char **argv, options *chosen);

#endif
