#include "runtime/source.h"

#include "runtime/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define WORD LETTERS "0123456789"
#define BLANKS " \t"

/* The first line of each of clade's embedded kernels, before its path. */
#define OWN_KERNEL "// clade kernel "
#define WGSL_HEADER "clade/wgsl.cl"

enum {
    MOST_INCLUDE_DEPTH = 32
};

extern const char cld_source_wgsl[];

const char *cld_skip_byte_order_mark(const char *source) {
    return strncmp(source, "\xEF\xBB\xBF", 3) == 0 ? source + 3 : source;
}

bool cld_source_names(const char *source, const char *name) {
    for (const char *place = source; (place = strstr(place, name)); place++)
        if ((place == source || !strchr(WORD, place[-1])) && strspn(place, WORD) == strlen(name))
            return true;
    return false;
}

/* Defines become source lines, because drivers split build options at spaces and disagree on quoting. */
clade_status cld_write_defines(cld_text *preamble, const char *role, const clade_define *defines,
                               size_t count) {
    if (count > 0 && !defines)
        return CLD_INVALID("the list of %zu %ss is NULL", count, role);
    for (size_t i = 0; i < count; i++) {
        const char *name = defines[i].name ? defines[i].name : "",
                   *value = defines[i].value ? defines[i].value : "1";
        if (strspn(name, LETTERS) == 0 || name[strspn(name, WORD)])
            return CLD_INVALID("the name of %s %zu, '%s', is not an identifier", role, i, name);
        if (strpbrk(value, "\r\n") || strstr(value, "/*"))
            return CLD_INVALID("the value of %s '%s' must be one line without comments", role, name);
        /* The empty comment stops a value that ends in a backslash from swallowing the next line. */
        cld_text_print(preamble, "#undef %s\n#define %s %s /**/\n", name, name, value);
    }
    return preamble->has_failed ? CLD_NO_HOST_MEMORY(role) : CLADE_OK;
}

/* With its end. Some editors end lines with a carriage return alone. */
static size_t line_size(const char *line) {
    size_t size = strcspn(line, "\r\n");
    return size + (line[size] != '\0') + (line[size] == '\r' && line[size + 1] == '\n');
}

/* What follows #include, or NULL if `line` is something else. */
static const char *included_by(const char *line) {
    line += strspn(line, BLANKS);
    if (*line != '#')
        return nullptr;
    line += 1 + strspn(line + 1, BLANKS);
    return strncmp(line, "include", 7) == 0 ? line + 7 + strspn(line + 7, BLANKS) : nullptr;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the includes, up to a limit. */
static clade_status add_kernel_file(cld_text *text, const char *directory, const char *name, int depth) {
    int name_size = (int)strcspn(name, "\"\r\n");
    cld_text path = {}, file = {};
    cld_text_print(&path, "%s/%.*s", directory, name_size, name);
    clade_status status = CLADE_OK;
    if (depth > MOST_INCLUDE_DEPTH)
        status = CLD_INVALID("CLADE_KERNEL_DIR: %.*s includes itself", name_size, name);
    else if (path.has_failed || !cld_text_add_file(&file, path.chars))
        status = CLD_INVALID("CLADE_KERNEL_DIR: cannot read %s/%.*s: %s", directory, name_size, name,
                             strerror(errno));
    const char *line = status == CLADE_OK ? cld_skip_byte_order_mark(file.chars) : "";
    cld_text_print(text, "#line 1 \"%.*s\"\n", name_size, name);
    for (long number = 1; *line && status == CLADE_OK; line += line_size(line), number++) {
        const char *included = included_by(line);
        if (included && *included == '"') {
            status = add_kernel_file(text, directory, included + 1, depth + 1);
            cld_text_print(text, "\n#line %ld \"%.*s\"\n", number + 1, name_size, name);
        } else {
            cld_text_add(text, line, line_size(line));
        }
    }
    free(path.chars);
    free(file.chars);
    return status;
}

bool cld_source_is_own(const char *source) {
    return strncmp(source, OWN_KERNEL, strlen(OWN_KERNEL)) == 0;
}

static clade_status add_source(cld_text *text, const char *source) {
    const char *directory = getenv("CLADE_KERNEL_DIR");
    if (directory && *directory && cld_source_is_own(source))
        return add_kernel_file(text, directory, source + strlen(OWN_KERNEL), 0);
    cld_text_add(text, source, strlen(source));
    return CLADE_OK;
}

/* The size of a directive that includes the WGSL header, else 0. */
static size_t wgsl_directive_size(const char *line) {
    const char *name = included_by(line);
    size_t size = strlen(WGSL_HEADER) + 2;
    bool is_header = name && (strncmp(name, "<" WGSL_HEADER ">", size) == 0 ||
                              strncmp(name, "\"" WGSL_HEADER "\"", size) == 0);
    return is_header ? (size_t)(name - line) + size : 0;
}

/* Gives whether the WGSL header is among them. Those left in clade's own kernels are for the host. */
static bool scan_includes(const char *text, bool *has_others) {
    bool has_header = false;
    for (const char *line = cld_source_is_own(text) ? "" : text; *line; line += line_size(line)) {
        has_header |= wgsl_directive_size(line) > 0;
        *has_others |= included_by(line) && wgsl_directive_size(line) == 0;
    }
    return has_header;
}

bool cld_source_includes_files(const char *source) {
    bool has_others = false;
    scan_includes(cld_skip_byte_order_mark(source), &has_others);
    return has_others;
}

/* The header goes before the source, and blanks take the place of its #include, so that lines keep their
 * numbers. */
clade_status cld_assemble_source(const char *preamble, const char *source, cld_source *whole) {
    cld_text *text = &whole->text;
    source = cld_skip_byte_order_mark(source);
    bool has_header = scan_includes(source, &whole->includes_files);
    scan_includes(preamble, &whole->includes_files);
    cld_text_add(text, preamble, strlen(preamble));
    if (has_header)
        CLADE_TRY(add_source(text, cld_source_wgsl));
    cld_text_print(text, "\n#line 1 \"source\"\n");
    size_t start = text->size;
    CLADE_TRY(add_source(text, source));
    cld_text_print(text, "\n");
    if (text->has_failed)
        return CLD_NO_HOST_MEMORY("compiling");
    for (size_t i = 0; i < start; i++)
        whole->hidden_lines += text->chars[i] == '\n';
    for (char *line = text->chars + start; has_header && *line; line += line_size(line))
        memset(line, ' ', wgsl_directive_size(line));
    return CLADE_OK;
}
