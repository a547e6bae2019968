/* A disk that keeps only what was synced, for LD_PRELOAD.
 *
 * Syncing a file in $POWER_LIVE copies it to $POWER_KEPT, which is all that a power cut leaves.
 * The power fails on sync number $POWER_CUT: just before it, half way through, or just after,
 * as $POWER_MOMENT is 0, 1 or 2. Half a sync keeps a random half of the file's sectors.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BEFORE, DURING, AFTER, NEVER };
enum { SECTOR = 512 };

static int kept_path(const char *path, char *kept) {
    const char *live = getenv("POWER_LIVE");
    if (!live) return 0;
    size_t length = strlen(live);
    if (strncmp(path, live, length) || path[length] != '/') return 0;
    return snprintf(kept, PATH_MAX, "%s%s", getenv("POWER_KEPT"), path + length);
}

/* Through the caller's own descriptor: closing another would drop SQLite's locks on the file. */
static void keep(int file, off_t size, const char *kept, int torn) {
    int copy = open(kept, O_WRONLY | O_CREAT, 0644);
    char *bytes = size ? mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0) : NULL;
    if (copy < 0 || bytes == MAP_FAILED || ftruncate(copy, size)) abort();
    off_t step = torn ? SECTOR : size;
    for (off_t at = 0; at < size; at += step) {
        off_t length = size - at < step ? size - at : step;
        if (!(torn && rand() % 2) && pwrite(copy, bytes + at, length, at) != length) abort();
    }
    if (size) munmap(bytes, size);
    close(copy);
}

int fsync(int file) {
    static int syncs;
    char link[64], path[PATH_MAX] = "", kept[PATH_MAX];
    struct stat status;
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) < 0 || fstat(file, &status)) return -1;
    if (!S_ISREG(status.st_mode) || !kept_path(path, kept)) return 0;

    int moment = ++syncs == atoi(getenv("POWER_CUT")) ? atoi(getenv("POWER_MOMENT")) : NEVER;
    srand(syncs);
    if (moment != BEFORE) keep(file, status.st_size, kept, moment == DURING);
    if (moment != NEVER) raise(SIGKILL);
    return 0;
}

int fdatasync(int file) { return fsync(file); }

/* A deletion is taken to reach the disk at once, which is the worst case for a log. */
int unlink(const char *path) {
    int (*really)(const char *) = dlsym(RTLD_NEXT, "unlink");
    char kept[PATH_MAX];
    if (kept_path(path, kept)) really(kept);
    return really(path);
}
