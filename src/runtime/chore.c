#include "runtime/chore.h"

#include "runtime/os.h"

#include <stdatomic.h>

enum {
    TASK_LENGTH = 1 << 18
};

typedef struct tasks {
    cld_chore *chore;
    void *subject;
    size_t count;
    atomic_size_t next;
} tasks;

static void take_tasks(void *untyped, unsigned) {
    tasks *all = untyped;
    for (size_t task; (task = atomic_fetch_add(&all->next, 1)) <= all->count / TASK_LENGTH;) {
        size_t first = task * TASK_LENGTH, rest = all->count - first;
        all->chore(all->subject, first, rest < TASK_LENGTH ? rest : TASK_LENGTH);
    }
}

void cld_share_chore(cld_chore *chore, void *subject, size_t count) {
    cld_share_work(take_tasks, &(tasks){chore, subject, count, 0}, (unsigned)(count / TASK_LENGTH));
}
