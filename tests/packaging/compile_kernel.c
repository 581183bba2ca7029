/* Compiles its argument as the source of a module. */
#include <clade/runtime.h>
#include <stdio.h>

int main(int count, char **arguments) {
    clade_device *device;
    clade_module *module;
    if (clade_device_create(NULL, &device) != CLADE_OK ||
        clade_module_create(device, &(clade_module_desc){.source = arguments[count - 1]}, &module) !=
            CLADE_OK)
        return fprintf(stderr, "%s\n", clade_last_error()), 1;
    clade_module_release(module);
    clade_device_release(device);
}
