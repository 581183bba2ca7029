/* First the calls that differ between Windows and POSIX, then what is built on them. */
#ifdef __APPLE__
#define _DARWIN_C_SOURCE /* for _SC_NPROCESSORS_ONLN */
#endif

#include "runtime/os.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct share {
    void (*work)(void *shared, unsigned thread);
    void *shared;
    unsigned number;
} share;

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>

#define SEPARATORS "/\\"

struct cld_mutex {
    CRITICAL_SECTION handle;
};

static bool init_mutex(cld_mutex *mutex) {
    InitializeCriticalSection(&mutex->handle);
    return true;
}

static void finish_mutex(cld_mutex *mutex) {
    DeleteCriticalSection(&mutex->handle);
}

void cld_mutex_lock(cld_mutex *mutex) {
    EnterCriticalSection(&mutex->handle);
}

void cld_mutex_unlock(cld_mutex *mutex) {
    LeaveCriticalSection(&mutex->handle);
}

typedef uintptr_t thread_handle;

static unsigned __stdcall run_share(void *untyped) {
    const share *own = untyped;
    own->work(own->shared, own->number);
    return 0;
}

static bool start_thread(thread_handle *thread, share *own) {
    *thread = _beginthreadex(nullptr, 0, run_share, own, 0, nullptr);
    return *thread != 0;
}

static void join_thread(thread_handle thread) {
    WaitForSingleObject((HANDLE)thread, INFINITE);
    CloseHandle((HANDLE)thread);
}

static long count_cores() {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return (long)info.dwNumberOfProcessors;
}

static long process_id() {
    return _getpid();
}

bool cld_add_user_cache_directory(cld_text *path) {
    const char *local = getenv("LOCALAPPDATA");
    if (local)
        cld_text_print(path, "%s", local);
    return path->size > 0;
}

/* It inherits the permissions of its parent. */
static void make_directory(const char *path) {
    CreateDirectoryA(path, nullptr);
}

/* msvcrt.dll's fopen has no "x". */
static FILE *create_new_file(const char *path) {
    int descriptor = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (descriptor < 0)
        return nullptr;
    FILE *file = _fdopen(descriptor, "wb");
    if (!file) {
        _close(descriptor);
        remove(path);
    }
    return file;
}

/* Here `rename` refuses to replace a file. */
static bool rename_over(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION ? EACCES : EIO;
    return false;
}

#else

#include <pthread.h>
#include <unistd.h>

#define SEPARATORS "/"
#ifdef __APPLE__
#define CACHES_IN_HOME "Library/Caches"
#else
#define CACHES_IN_HOME ".cache"
#endif

struct cld_mutex {
    pthread_mutex_t handle;
};

static bool init_mutex(cld_mutex *mutex) {
    pthread_mutexattr_t attributes;
    if (pthread_mutexattr_init(&attributes) != 0)
        return false;
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    bool is_ready = pthread_mutex_init(&mutex->handle, &attributes) == 0;
    pthread_mutexattr_destroy(&attributes);
    return is_ready;
}

static void finish_mutex(cld_mutex *mutex) {
    pthread_mutex_destroy(&mutex->handle);
}

void cld_mutex_lock(cld_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void cld_mutex_unlock(cld_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

typedef pthread_t thread_handle;

static void *run_share(void *untyped) {
    const share *own = untyped;
    own->work(own->shared, own->number);
    return nullptr;
}

static bool start_thread(thread_handle *thread, share *own) {
    return pthread_create(thread, nullptr, run_share, own) == 0;
}

static void join_thread(thread_handle thread) {
    pthread_join(thread, nullptr);
}

static long count_cores() {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

static long process_id() {
    return getpid();
}

bool cld_add_user_cache_directory(cld_text *path) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    /* The XDG specification says to ignore a relative path. */
    if (cache && *cache == '/')
        cld_text_print(path, "%s", cache);
    else if (home && *home == '/')
        cld_text_print(path, "%s/" CACHES_IN_HOME, home);
    return path->size > 0;
}

static void make_directory(const char *path) {
    mkdir(path, S_IRWXU);
}

static FILE *create_new_file(const char *path) {
    return fopen(path, "wbx");
}

static bool rename_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif

cld_mutex *cld_mutex_create() {
    cld_mutex *mutex = malloc(sizeof *mutex);
    if (mutex && init_mutex(mutex))
        return mutex;
    free(mutex);
    return nullptr;
}

void cld_mutex_destroy(cld_mutex *mutex) {
    if (mutex)
        finish_mutex(mutex);
    free(mutex);
}

void cld_share_work(void (*work)(void *shared, unsigned thread), void *shared, unsigned threads) {
    thread_handle handles[CLD_MAX_THREADS];
    share shares[CLD_MAX_THREADS];
    unsigned started = 1;
    for (long cores = threads > 1 ? count_cores() : 1;
         started < threads && started < CLD_MAX_THREADS && (long)started < cores; started++) {
        shares[started] = (share){work, shared, started};
        if (!start_thread(&handles[started], &shares[started]))
            break;
    }
    work(shared, 0);
    while (--started > 0)
        join_thread(handles[started]);
}

void cld_make_directories(char *path) {
    for (char *end = path; (end = strpbrk(end + 1, SEPARATORS));) {
        char separator = *end;
        *end = '\0';
        make_directory(path);
        *end = separator;
    }
    make_directory(path);
}

bool cld_replace_file(const char *path, const void *data, size_t size) {
    /* No other running thread has this process and this stack. */
    cld_text draft = {};
    cld_text_print(&draft, "%s.%ld-%p", path, process_id(), (void *)&draft);
    FILE *file = draft.has_failed ? nullptr : create_new_file(draft.chars);
    bool is_written = file && fwrite(data, 1, size, file) == size;
    bool is_replaced = file && fclose(file) == 0 && is_written && rename_over(draft.chars, path);
    int cause = errno;
    if (file && !is_replaced)
        remove(draft.chars);
    free(draft.chars);
    errno = cause;
    return is_replaced;
}
