#include "options.h"

#include <getopt.h>
#include <stdlib.h>

const char frame_usage[] = "  --frames N    pictures to write (12)\n"
                           "  --steps N     steps of 1/60 s between pictures (20)\n"
                           "  --width N     of the pictures, in pixels (960)\n"
                           "  --output DIR  where frame-0000.png and so on go (frames)\n";

static clade_status parse_number(const char *name, const char *text, int least, int most, int *number) {
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "--%s: '%s' is not a number from %d to %d", name, text, least,
                          most);
    *number = (int)value;
    return CLADE_OK;
}

static clade_status apply_option(int code, const char *name, const char *value, int most_cells,
                                 options *chosen) {
    switch (code) {
    case 'c':
        return parse_number(name, value, 1, most_cells, &chosen->cells);
    case 'f':
        return parse_number(name, value, 1, 10000, &chosen->frames);
    case 's':
        return parse_number(name, value, 1, 10000, &chosen->steps);
    case 'w':
        return parse_number(name, value, 16, 4096, &chosen->width);
    case 'o':
        chosen->output = value;
        return CLADE_OK;
    case 'h':
        chosen->wants_help = true;
        return CLADE_OK;
    default:
        return CLADE_FAIL(CLADE_ERROR_INVALID, "try --help");
    }
}

clade_status parse_options(int argc, char **argv, int cells, int most_cells, options *chosen) {
    static const struct option known[] = {
        {"cells", required_argument, nullptr, 'c'},
        {"frames", required_argument, nullptr, 'f'},
        {"steps", required_argument, nullptr, 's'},
        {"width", required_argument, nullptr, 'w'},
        {"output", required_argument, nullptr, 'o'},
        {"help", no_argument, nullptr, 'h'},
        {},
    };
    *chosen = (options){.output = "frames", .cells = cells, .frames = 12, .steps = 20, .width = 960};
    for (int code, index = 0; (code = getopt_long(argc, argv, "", known, &index)) != -1;)
        CLADE_TRY(apply_option(code, known[index].name, optarg, most_cells, chosen));
    if (argc - optind > 1)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "give one model, not both %s and %s", argv[optind],
                          argv[optind + 1]);
    chosen->model = argv[optind];
    return CLADE_OK;
}
