package stdlib

func init() {
	m := newModule("os").from("_pyos", `altsep chdir curdir environ error extsep fspath getcwd getenv linesep listdir makedirs mkdir
		name pardir pathsep remove rename replace rmdir sep unlink walk PathLike`).from("_pyio", "SEEK_CUR SEEK_END SEEK_SET")
	m.contains("path")
	m.refuses("system popen startfile", outsideRemedy)
	m.refuses("_exit abort", "Use sys.exit() instead.")
	m.refuses("urandom getrandom", "Use the module random, which follows the game's seed.")
	m.capitals = true
	m.lacks(`DirEntry access chmod chown chroot close closerange confstr confstr_names copy_file_range cpu_count ctermid defpath
		device_encoding devnull dup dup2 environb eventfd eventfd_read eventfd_write execl execle execlp execlpe execv execve execvp
		execvpe fchdir fchmod fchown fdatasync fdopen fork forkpty fpathconf fsdecode fsencode fstat fstatvfs fsync ftruncate fwalk
		get_blocking get_exec_path get_inheritable get_terminal_size getcwdb getegid getenvb geteuid getgid getgrouplist getgroups
		getloadavg getlogin getpgid getpgrp getpid getppid getpriority getresgid getresuid getsid getuid getxattr initgroups
		isatty kill killpg lchown link listxattr lockf login_tty lseek lstat major makedev memfd_create minor mkfifo mknod nice open
		openpty pathconf pathconf_names pidfd_open pipe pipe2 posix_fadvise posix_fallocate posix_spawn posix_spawnp pread preadv
		putenv pwrite pwritev read readlink readv register_at_fork removedirs removexattr renames scandir sched_get_priority_max
		sched_get_priority_min sched_getaffinity sched_getparam sched_getscheduler sched_param sched_rr_get_interval
		sched_setaffinity sched_setparam sched_setscheduler sched_yield sendfile set_blocking set_inheritable setegid seteuid setgid
		setgroups setns setpgid setpgrp setpriority setregid setresgid setresuid setreuid setsid setuid setxattr spawnl spawnle
		spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe splice stat stat_result statvfs statvfs_result strerror
		supports_bytes_environ symlink sync sysconf sysconf_names tcgetpgrp tcsetpgrp terminal_size times times_result truncate
		ttyname umask uname uname_result unsetenv unshare utime wait wait3 wait4 waitid waitid_result waitpid
		waitstatus_to_exitcode write writev`)
	newModule("os.path").from("_pyos", `abspath altsep basename curdir dirname exists expanduser extsep getsize isabs isdir isfile
		islink join normcase normpath pardir pathsep realpath relpath sep split splitext`).
		lacks(`ALLOW_MISSING commonpath commonprefix defpath devnull expandvars getatime getctime getmtime isjunction ismount lexists
		samefile sameopenfile samestat splitdrive splitroot supports_unicode_filenames`)
}
