// The least that any judge must do: floor COUNT INPUT COMMAND... starts the command and waits for it.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
	if (argc < 4) return 2;
	dup2(open(argv[2], O_RDONLY), 0);
	dup2(open("/dev/null", O_WRONLY), 1);
	char *no_environment[] = {NULL};
	for (int left = atoi(argv[1]); left > 0; left--) {
		lseek(0, 0, SEEK_SET);
		pid_t pid = vfork();
		if (pid == 0) {
			execve(argv[3], argv + 3, no_environment);
			_exit(127);
		}
		int status;
		if (waitpid(pid, &status, 0) < 0 || status != 0) return 1;
	}
	return 0;
}
