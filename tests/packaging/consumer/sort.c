/* Needs the primitives' kernels, and nothing of physics. */
#include <clade/clade.h>
#include <stdio.h>

int main(void) {
    float keys[] = {2, 3, 1};
    clade_sort_desc sort = {.keys = clade_host_array(CLADE_F32, keys, 3)};
    clade_device *device;
    if (clade_device_create(NULL, &device) != CLADE_OK ||
        clade_sort(clade_immediate(device), &sort) != CLADE_OK)
        return fprintf(stderr, "%s\n", clade_last_error()), 1;
    printf("%g %g %g\n", keys[0], keys[1], keys[2]);
    clade_device_release(device);
}
