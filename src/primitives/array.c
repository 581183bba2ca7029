#include "primitives/array.h"

cld_type_info cld_describe_type(clade_type type) {
    static const cld_type_info types[] = {
        [CLADE_NONE] = {"no type", "void", 0, false, false},
        [CLADE_U32] = {"CLADE_U32", "uint", 4, false, false},
        [CLADE_I32] = {"CLADE_I32", "int", 4, true, false},
        [CLADE_F32] = {"CLADE_F32", "float", 4, true, true},
        [CLADE_U64] = {"CLADE_U64", "ulong", 8, false, false},
        [CLADE_I64] = {"CLADE_I64", "long", 8, true, false},
        [CLADE_F64] = {"CLADE_F64", "double", 8, true, true},
        [CLADE_STRUCT] = {"CLADE_STRUCT", "void", 0, false, false},
    };
    return types[(unsigned)type <= CLADE_STRUCT ? type : CLADE_NONE];
}

const char *cld_bits_type(size_t size) {
    return size == 16 ? "uint4" : size == 8 ? "ulong" : size == 2 ? "ushort" : size == 1 ? "uchar" : "uint";
}

bool cld_array_is_given(clade_array array) {
    return array.type != CLADE_NONE || array.host || array.buffer;
}

clade_array clade_host_array(clade_type type, const void *data, size_t count) {
    /* One array type serves inputs and outputs, as strchr does. */
    union {
        const void *given;
        void *stored;
    } pointer = {data};
    return (clade_array){.type = type, .host = pointer.stored, .count = count};
}

clade_array clade_device_array(clade_type type, clade_buffer *buffer, size_t first, size_t count) {
    return (clade_array){.type = type, .buffer = buffer, .first = first, .count = count};
}

clade_array clade_with_value_field(clade_array array, clade_type value_type) {
    array.value_type = value_type;
    return array;
}

clade_array clade_with_struct_size(clade_array array, size_t size) {
    array.struct_size = size;
    return array;
}

clade_array clade_with_live_count(clade_array array, clade_buffer *buffer, size_t index) {
    array.live_buffer = buffer;
    array.live_index = index;
    return array;
}

size_t clade_element_size(clade_array array) {
    size_t key = cld_describe_type(array.type).size, value = cld_describe_type(array.value_type).size;
    if (array.value_type == CLADE_NONE)
        return array.type == CLADE_STRUCT ? array.struct_size : key;
    return key == 0 || value == 0 ? 0 : 2 * (key > value ? key : value);
}

uint64_t cld_scalar_bits(clade_type type, clade_scalar scalar) {
    return cld_describe_type(type).size == sizeof scalar.u32 ? scalar.u32 : scalar.u64;
}

uint32_t cld_pair_size(size_t first, size_t second) {
    /* No type is aligned to more than the lowest set bit of its size. */
    size_t alignment =
        (first & (0 - first)) > (second & (0 - second)) ? first & (0 - first) : second & (0 - second);
    return (uint32_t)((first + second + alignment - 1) / alignment * alignment);
}
