/* The smallest compute program: doubles some numbers on the device. */
#include <clade/clade.h>
#include <stdio.h>

static const char source[] =
    "#include <clade/wgsl.cl>\n"
    "COMPUTE(twice, WORKGROUP_SIZE(64, 1, 1), STORAGE(0, 0, read_write, f32, data)) {\n"
    "    if (global_invocation_id.x < arrayLength(data))\n"
    "        data[global_invocation_id.x] *= 2;\n"
    "}\n";

int main() {
    float data[] = {1, 2, 3, 4};
    clade_device *device = nullptr;
    clade_module *module = nullptr;
    clade_buffer *buffer = nullptr;
    bool has_failed =
        clade_device_create(nullptr, &device) ||
        clade_module_create(device, &(clade_module_desc){.source = source}, &module) ||
        clade_buffer_create(device, &(clade_buffer_desc){.size = sizeof data, .data = data}, &buffer) ||
        clade_run(clade_immediate(device),
                  &(clade_run_desc){module, "twice", &buffer, .binding_count = 1, .elements = 4}) ||
        clade_buffer_read(buffer, 0, data, sizeof data);
    if (has_failed)
        fprintf(stderr, "%s\n", clade_last_error());
    else
        printf("%g %g %g %g\n", data[0], data[1], data[2], data[3]);
    clade_buffer_release(buffer);
    clade_module_release(module);
    clade_device_release(device);
    return has_failed;
}
