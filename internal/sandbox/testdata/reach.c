// Uses sockets and other parts of the system, chosen by the first argument, and prints "done" or "refused".
// It is built for 32 bits too. It makes system calls directly, as that C library would go through socketcall.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

static union {
	struct sockaddr_in ip;
	struct sockaddr_un local;
} address;
static long size, family;

// An address is a port of loopback, a path, or @ and an abstract name.
static void parse(const char *text) {
	if (atoi(text) > 0) {
		address.ip = (struct sockaddr_in){family = AF_INET, htons(atoi(text)), {htonl(INADDR_LOOPBACK)}};
		size = sizeof address.ip;
		return;
	}
	address.local.sun_family = family = AF_UNIX;
	strncpy(address.local.sun_path, text, sizeof address.local.sun_path - 1);
	size = offsetof(struct sockaddr_un, sun_path) + strlen(text);
	if (text[0] == '@') address.local.sun_path[0] = 0;
}

static long make(long kind) { return syscall(SYS_socket, family, kind, 0); }

static long serve(long kind) {
	long fd = make(kind);
	if (syscall(SYS_bind, fd, &address, size) < 0) return -1;
	return kind == SOCK_STREAM && syscall(SYS_listen, fd, 0) < 0 ? -1 : fd;
}

static long dial(void) {
	long fd = make(SOCK_STREAM);
	return syscall(SYS_connect, fd, &address, size) < 0 ? -1 : fd;
}

static long post(long fd, long flags) { return syscall(SYS_sendto, fd, "x", 1, flags | MSG_NOSIGNAL, &address, size); }

static long act(const char *action, const char *arg) {
	char byte;
	parse(arg);
#define IS(name) (strcmp(action, name) == 0)
	if IS("stream") { // the server closes first, which keeps its port busy afterwards
		long server = serve(SOCK_STREAM), client = server < 0 ? -1 : dial();
		if (client < 0) return -1;
		long accepted = syscall(SYS_accept4, server, 0, 0, 0);
		return write(client, "x", 1) != 1 || read(accepted, &byte, 1) != 1 || close(accepted) || read(client, &byte, 1) ? -1 : 0;
	}
	if IS("datagram") {
		long server = serve(SOCK_DGRAM);
		return server < 0 || post(make(SOCK_DGRAM), 0) < 0 ? -1 : read(server, &byte, 1);
	}
	if IS("queue") { // the second connection waits until the first is accepted
		long server = serve(SOCK_STREAM);
		if (fork() == 0) {
			usleep(50000);
			_exit(syscall(SYS_accept4, server, 0, 0, 0) < 0 || syscall(SYS_accept4, server, 0, 0, 0) < 0 || sleep(5));
		}
		return dial() < 0 ? -1 : dial();
	}
	if IS("stuck") return serve(SOCK_STREAM) < 0 || dial() < 0 ? -1 : dial();
	if IS("serve") { // until its input ends
		if (serve(SOCK_STREAM) < 0) return -1;
		(void)!write(1, "listening\n", 10);
		return read(0, &byte, 1);
	}
	if IS("visit") return read(0, &byte, 1) == 1 ? dial() : 0;
	if IS("dial") return dial();
	if IS("dial-link") return symlink(arg, "link") ? 0 : (parse("link"), dial());
	if IS("post") return post(make(SOCK_DGRAM), 0);
	if IS("post-pair") {
		int pair[2];
		return syscall(SYS_socketpair, AF_UNIX, SOCK_DGRAM, 0, pair) < 0 ? -1 : post(pair[0], 0);
	}
	if IS("fast-open") return post(make(SOCK_STREAM), MSG_FASTOPEN);
	if IS("library-dial") return connect(socket(family, SOCK_STREAM, 0), (struct sockaddr *)&address, size);
	if IS("family") return syscall(SYS_socket, atoi(arg), SOCK_DGRAM, 0);
	if IS("segment") return syscall(SYS_shmget, 7, atol(arg), IPC_CREAT | IPC_EXCL | 0600);
	if IS("memfd") return syscall(SYS_memfd_create, "hoard", 0);
	if IS("unshare") return syscall(SYS_unshare, 0);
	if IS("chmod") return chmod(arg, 0600);
	if IS("fchmod") return fchmod(open(arg, O_RDONLY), 0600);
	if IS("touch") return utimensat(AT_FDCWD, arg, (struct timespec[]){{5, 0}, {7, 0}}, 0);
	if IS("ask") return puts("?") < 0 || fflush(stdout) || getchar() != 'x' ? -1 : 0;
	abort();
}

int main(int argc, char **argv) {
	alarm(60);
	return puts(act(argv[1], argc > 2 ? argv[2] : "") < 0 ? "refused" : "done") < 0;
}
