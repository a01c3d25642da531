"""Confining this process on Linux. Landlock decides which files it may use, and seccomp what else it may ask for."""

from __future__ import annotations

import errno
import fcntl
import os
import socket
import termios
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...support.extras import require
from .readable import hidden_paths, readable_paths, without

landlock, seccomp = require("landlock", "tournament"), require("pyseccomp", "tournament")

_OF_THE_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime /etc/mime.types /usr/share/zoneinfo
    /usr/share/fonts /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu
    /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu/cpu.cfs_quota_us /sys/fs/cgroup/cpu/cpu.cfs_period_us
"""
# A system call that is not named here or in `_conditional_calls` is refused. So there are no sockets and no new
# processes, nothing can reach another process, and a call that Linux gains later is refused too.
_ALLOWED_CALLS = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range dup dup2 dup3
    pipe pipe2 sendfile copy_file_range fsync fdatasync ftruncate fadvise64 flock creat umask getcwd chdir fchdir
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise msync mincore mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity getcpu exit exit_group wait4
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall
    alarm setitimer getitimer pause nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd2
    sendto recvfrom getsockname getpeername getsockopt shutdown
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getrusage getrlimit getrandom uname sysinfo
"""
_CLONE_THREAD = 0x10000

# The lists are made once, before the workers are forked.
_READABLE, _HIDDEN = readable_paths(_OF_THE_SYSTEM.split()), hidden_paths()
_PARTS = [(path, path.is_dir()) for path in without(_READABLE, _HIDDEN)]


def confine(folder: str) -> None:
    """From now on, this process writes only in `folder`. It must have no other thread yet."""
    _restrict_files(folder)
    _restrict_calls()


def _restrict_files(folder: str) -> None:
    access, rules = landlock.FSAccess, landlock.Ruleset()
    reading = access.READ_FILE | access.READ_DIR
    # Landlock cannot take a right back further down. So a hidden folder can be listed, but its files cannot be read.
    rules.allow(*filter(Path.is_dir, _READABLE), rules=access.READ_DIR)
    for path, is_folder in _PARTS:
        rules.allow(path, rules=reading if is_folder else access.READ_FILE)
    rules.allow("/proc/self", rules=reading)
    rules.allow(os.devnull, rules=access.all_file() & ~access.EXECUTE)
    special = access.MAKE_CHAR | access.MAKE_BLOCK | access.MAKE_SOCK | access.MAKE_FIFO | access.MAKE_SYM
    rules.allow(folder, rules=access.all() & ~special & ~access.EXECUTE)
    rules.apply()


def _restrict_calls() -> None:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    rules = [(seccomp.ALLOW, name) for name in _ALLOWED_CALLS.split()]
    for action, name, *conditions in [*rules, *_conditional_calls(), *_calls_without_effect()]:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:  # An older libseccomp does not know them all.
            calls.add_rule(action, name, *conditions)
    calls.load()


def _conditional_calls() -> Iterator[tuple[Any, ...]]:
    allow, argument, equals, masked = seccomp.ALLOW, seccomp.Arg, seccomp.EQ, seccomp.MASKED_EQ
    yield allow, "clone", argument(0, masked, _CLONE_THREAD, _CLONE_THREAD)
    yield seccomp.ERRNO(errno.ENOSYS), "clone3"  # Its flags cannot be seen. The C library then uses `clone`.
    for name in ("kill", "tgkill"):
        yield allow, name, argument(0, equals, os.getpid())
    yield allow, "prlimit64", argument(0, equals, 0), argument(2, equals, 0)  # It reads its own limits.
    # asyncio needs a pair of sockets that are joined to each other. This kind cannot send to any other.
    yield allow, "socketpair", argument(0, equals, socket.AF_UNIX), argument(1, masked, 0xF, socket.SOCK_STREAM)
    # Before Linux 6.2, Landlock lets a file be emptied by opening it for reading with O_TRUNC.
    for name, flags in (("open", 1), ("openat", 2)):
        yield allow, name, argument(flags, masked, os.O_TRUNC, 0)
        for writing in (os.O_WRONLY, os.O_RDWR):
            yield allow, name, argument(flags, masked, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | writing)
    if landlock.landlock_abi_version() >= 3:
        yield allow, "truncate"
    # Other commands of these two can change a file that is only open for reading, or signal another process.
    for command in (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL):
        yield allow, "fcntl", argument(1, equals, command)
    for command in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.FIONREAD, termios.TCGETS):
        yield allow, "ioctl", argument(1, equals, command)


def _calls_without_effect() -> Iterator[tuple[Any, ...]]:
    """Landlock does not guard a file's rights and dates, so none are changed. `shutil.copy` must not fail over that."""
    done = seccomp.ERRNO(0)
    for name in ("chmod", "fchmod", "fchmodat"):
        yield done, name
    yield done, "utimensat", seccomp.Arg(2, seccomp.NE, 0)  # `Path.touch` gives no dates, and has to hear a no.
    for name in ("listxattr", "llistxattr", "flistxattr"):
        yield seccomp.ERRNO(errno.ENOTSUP), name
