// In place of functions of Emscripten's C library that do nothing, spin, or know no drive letters.
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// In system_calls.js. A failure gives a negated errno.
int node_kill(int process, int signal);
int node_link(const char* from, const char* to);
int node_realpath(const char* path, char* into, int room);
int node_sleep(double milliseconds);

static int withErrno(int result) {
    if (result >= 0) return 0;
    errno = -result;
    return -1;
}

int kill(pid_t process, int signal) { return withErrno(node_kill(process, signal)); }

int link(const char* from, const char* to) { return withErrno(node_link(from, to)); }

int nanosleep(const struct timespec* time, struct timespec* left) {
    (void)left;
    return withErrno(node_sleep((double)time->tv_sec * 1e3 + (double)time->tv_nsec / 1e6));
}

char* realpath(const char* path, char* into) {
    char real[PATH_MAX];
    if (withErrno(node_realpath(path, real, sizeof real)) != 0) return NULL;
    return into ? strcpy(into, real) : strdup(real);
}
