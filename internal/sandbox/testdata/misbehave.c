// Small misbehaviours for the tests, chosen by the first argument. Each is bounded by itself too.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static long number;
static char block[1 << 16];

static void *burn(void *unused) {
	struct timespec t;
	do {
		for (volatile int i = 0; i < 20000; i++) {}
		clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
	} while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < number);
	return unused;
}

static void hold(long mib) {
	volatile char *p = malloc(mib << 20);
	for (long i = 0; i < mib << 20; i += 4096) p[i] = 1;
}

static long recurse(long depth) {
	volatile char frame[64];
	frame[0] = 1;
	return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

static int report(long result) { return puts(result < 0 ? "refused" : "done") < 0; }

static int print_file(const char *path) {
	int fd = open(path, O_RDONLY);
	long n = fd < 0 ? -1 : read(fd, block, 64);
	return n <= 0 ? report(-1) : write(1, block, n) < 0;
}

static int act(int argc, char **argv) {
	const char *arg = argc > 2 ? argv[2] : "";
	number = atol(arg);
#define IS(name) (strcmp(argv[1], name) == 0)
	if IS("exit") return number;
	if IS("crash") return *(volatile int *)number;
	if IS("abort") abort();
	if IS("burn") burn(0);
	if IS("sleep") usleep(number * 1000);
	if IS("hold") hold(number);
	if IS("recurse") printf("%ld\n", recurse(number));
	if IS("read") return print_file(arg);
	if IS("pid") printf("%d\n", getpid());
	if IS("wait") return fork() == 0 ? (_exit(0), 0) : wait(0) < 0;
	if IS("pass") // from each descriptor to the next one that is written
		for (int from = 0, n; from <= 3; from += 3)
			while ((n = read(from, block, sizeof block)) > 0) write(from + 1, block, n);
	if IS("uid") printf("%d\n", getuid());
	if IS("env") for (char **e = environ; *e; e++) puts(*e);
	if IS("write") return report(write(open(arg, O_WRONLY | O_CREAT, 0644), "x", 1));
	if IS("truncate") return report(truncate(arg, 0));
	if IS("empty") { // every way to empty a file without opening it for writing
		for (int mode = 0; mode < 4; mode += 3) {
			unsigned long long how[3] = {mode | O_TRUNC};
			syscall(SYS_openat, AT_FDCWD, arg, mode | O_TRUNC);
			syscall(437, AT_FDCWD, arg, how, sizeof how); // openat2
#ifdef SYS_open
			syscall(SYS_open, arg, mode | O_TRUNC);
#endif
		}
	}
	if IS("tmpfile") return report(tmpfile() ? 0 : -1);
	if IS("addresses") printf("%p %p %p\n", (void *)&argc, malloc(1), (void *)block);
	if IS("chmod") return report(chmod(arg, 0));
	if IS("mkdir") return report(mkdir(arg, 0));
	if IS("memfd") return report(memfd_create("hoard", 0));
	if IS("signal") return report(kill(number ? number : getppid(), SIGWINCH));
	if IS("signal-thread") return report(syscall(SYS_tgkill, number, number, SIGWINCH));
	if IS("limit") return report(prlimit(number, RLIMIT_CORE, NULL, &(struct rlimit){0}));
	if IS("size") {
		struct stat s;
		printf("%ld\n", fstat(open("/dev/stdin", O_RDONLY), &s) ? -1 : s.st_size);
	}
	if IS("threads") {
		pthread_t t[4];
		for (int i = 0; i < 4; i++) pthread_create(&t[i], NULL, burn, NULL);
		for (int i = 0; i < 4; i++) pthread_join(t[i], NULL);
	}
	if (IS("children") || IS("unwaited")) {
		if IS("unwaited") signal(SIGCHLD, SIG_IGN);
		for (int i = 0; i < 4; i++) {
			if (fork() == 0) _exit(burn(0) != 0);
			wait(NULL);
		}
	}
	if (IS("share") || IS("split")) {
		if IS("share") hold(number);
		for (int i = 0; i < 3 && fork() != 0; i++) {}
		if IS("split") hold(number);
		usleep(IS("split") ? 20000000 : 200000);
	}
	if IS("flood") {
		signal(SIGXFSZ, SIG_IGN);
		memset(block, '\n', sizeof block);
		for (int i = 0; i < 8192; i++) (void)!write(1, block, sizeof block);
	}
	if IS("noise") {
		memset(block, '.', sizeof block);
		dprintf(open("/dev/stderr", O_WRONLY), "first");
		for (int i = 0; i < 160; i++) (void)!write(2, block, sizeof block);
		fputs("last", stderr);
	}
	if IS("fill") for (int i = 0; i < number; i++) {
		char name[16];
		sprintf(name, "%d", i);
		int fd = open(name, O_WRONLY | O_CREAT, 0644);
		(void)!write(fd, block, sizeof block);
		close(fd);
	}
	if IS("crowd") {
		for (int i = 0; i < number && fork() != 0; i++) {}
		sleep(20);
	}
	if (IS("orphan") || IS("linger")) { // a grandchild in a new session keeps standard output open
		if (fork() == 0) {
			setsid();
			if (fork() == 0) sleep(20);
			_exit(0);
		}
		wait(NULL);
		if IS("linger") sleep(20);
	}
	if IS("connect") {
		struct sockaddr_in to = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
		return report(connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to));
	}
	return 0;
}

// serve is a sandbox.Server that makes each run in its own process.
static int serve(void) {
	static unsigned char request[4096];
	for (int status = 0; dprintf(21, "%d\n", status) > 0 && read(20, request, sizeof request) > 5; fflush(stdout)) {
		char *words[3] = {"", (char *)request + 5};
		words[2] = words[1] + strlen(words[1]) + 1;
		status = act(request[4] > strlen(words[1]) + 1 ? 3 : 2, words);
	}
	return 0;
}

int main(int argc, char **argv) {
	alarm(60);
	return strcmp(argv[1], "serve") == 0 ? serve() : act(argc, argv);
}
