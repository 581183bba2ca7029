/* usage: mpirun -n RANKS sample-sort INPUT OUTPUT
 * Sorts a file of 64-bit unsigned keys, in the machine's byte order. Each rank reads a part and writes a
 * part. */
#include "sample_sort.h"

#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_DEVICES = 64
};

/* The ranks of a machine take turns among its devices that are like the best one. CLADE_DEVICE overrides it.
 */
static clade_device *open_own_device() {
    MPI_Comm machine;
    int neighbour;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &neighbour);
    MPI_Comm_free(&machine);

    static clade_device_info infos[MOST_DEVICES];
    size_t count, alike = 0;
    must(clade_device_list(infos, MOST_DEVICES, &count));
    clade_device_type best = CLADE_DEVICE_OTHER;
    uint32_t indices[MOST_DEVICES] = {};
    for (size_t i = 0; i < count && i < MOST_DEVICES; i++) {
        if (infos[i].type < best)
            best = infos[i].type, alike = 0;
        if (infos[i].type == best)
            indices[alike++] = infos[i].index;
    }
    char index[16];
    snprintf(index, sizeof index, "%u", indices[alike > 0 ? (size_t)neighbour % alike : 0]);
    clade_device *device;
    must(clade_device_create(&(clade_device_desc){.selector = getenv("CLADE_DEVICE") ? nullptr : index},
                             &device));
    return device;
}

static void check_file(int code, const char *path) {
    if (code == MPI_SUCCESS)
        return;
    char cause[MPI_MAX_ERROR_STRING];
    int length;
    MPI_Error_string(code, cause, &length);
    must(CLADE_FAIL(CLADE_ERROR_INVALID, "%s: %s", path, cause));
}

static void check_whole(const MPI_Status *status, int count, const char *path) {
    int moved;
    MPI_Get_count(status, MPI_UINT64_T, &moved);
    if (moved != count)
        must(CLADE_FAIL(CLADE_ERROR_INVALID, "%s: only %d of %d keys were transferred", path, moved, count));
}

static key_list read_share(const char *path, int rank, int ranks) {
    const MPI_Offset key_size = sizeof(uint64_t);
    MPI_File file;
    MPI_Offset size;
    check_file(MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_RDONLY, MPI_INFO_NULL, &file), path);
    check_file(MPI_File_get_size(file, &size), path);
    MPI_Offset total = size / key_size, first = total * rank / ranks,
               count = total * (rank + 1) / ranks - first;
    if (size % key_size != 0)
        must(CLADE_FAIL(CLADE_ERROR_INVALID, "%s: its size is no multiple of 8 bytes", path));
    if (count > INT_MAX)
        must(CLADE_FAIL(CLADE_ERROR_LIMIT, "%s: a rank takes up to %d keys; use more ranks", path, INT_MAX));
    key_list share = {allocate((int)count, sizeof *share.keys), (int)count};
    MPI_Status status;
    check_file(MPI_File_read_at(file, first * key_size, share.keys, share.count, MPI_UINT64_T, &status),
               path);
    check_whole(&status, share.count, path);
    check_file(MPI_File_close(&file), path);
    return share;
}

/* An existing file is refused, so that no slip overwrites the input. */
static MPI_File create_file(const char *path, int further_mode) {
    MPI_File file;
    int mode = MPI_MODE_WRONLY | MPI_MODE_CREATE | MPI_MODE_EXCL | further_mode;
    check_file(MPI_File_open(MPI_COMM_WORLD, path, mode, MPI_INFO_NULL, &file), path);
    return file;
}

/* Before the sort, whose time would be lost. */
static void check_output(const char *path) {
    MPI_File file = create_file(path, MPI_MODE_DELETE_ON_CLOSE);
    check_file(MPI_File_close(&file), path);
}

static void write_share(const char *path, key_list share) {
    MPI_Offset size = share.count * (MPI_Offset)sizeof *share.keys, end;
    MPI_Scan(&size, &end, 1, MPI_OFFSET, MPI_SUM, MPI_COMM_WORLD);
    MPI_File file = create_file(path, 0);
    MPI_Status status;
    check_file(MPI_File_write_at(file, end - size, share.keys, share.count, MPI_UINT64_T, &status), path);
    check_whole(&status, share.count, path);
    check_file(MPI_File_close(&file), path);
}

int main(int argc, char **argv) {
    int rank, ranks, provided;
    /* clade and the driver have threads of their own, which make no MPI calls. */
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (argc != 3)
        must(CLADE_FAIL(CLADE_ERROR_INVALID, "usage: mpirun -n RANKS sample-sort INPUT OUTPUT"));
    if (provided < MPI_THREAD_FUNNELED)
        must(CLADE_FAIL(CLADE_ERROR_LIMIT, "this MPI allows no threads"));
    check_output(argv[2]);
    key_list own = read_share(argv[1], rank, ranks);
    clade_device *device = open_own_device();
    sample_sort(device, &own);
    write_share(argv[2], own);
    printf("rank %d: %d keys on %s\n", rank, own.count, clade_device_get_info(device)->name);
    free(own.keys);
    clade_device_release(device);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
