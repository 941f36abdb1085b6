/** Many projects carry stand-ins for these, for one platform or for tests. Only an include makes those count. */
const NAMES = `
  abort abs accept access alarm assert atexit atof atoi atol basename bcopy bind bsearch bzero calloc ceil chdir chmod
  close closedir connect dirent dirname dlopen dlsym dup dup2 errno exit fclose fcntl feof ferror fflush fgetc fgets
  FILE floor fopen fork fprintf fputc fputs fread free fseek fstat fsync ftell fwrite getaddrinfo getc getcwd getenv
  getline getopt getopt_long getpid gettimeofday ioctl iovec isalnum isalpha isatty isdigit isspace kill link listen
  log longjmp lseek lstat main malloc max memchr memcmp memcpy memmove memset min mkdir mmap munmap nanosleep offsetof
  open opendir option pause perror pipe poll pollfd pow printf putc putchar puts qsort raise rand random read readdir
  realloc realpath recv remove rename rmdir round select send setenv setjmp shutdown sigaction signal sleep snprintf
  sockaddr socket sprintf sqrt srand sscanf stat strcasecmp strcat strchr strcmp strcpy strdup strerror strlcat strlcpy
  strlen strncasecmp strncat strncmp strncpy strndup strnlen strrchr strsep strstr strtod strtok strtol strtoul sync
  syscall system time timespec timeval tm tolower toupper unlink usleep va_arg va_end va_list va_start vfprintf
  vsnprintf wait waitpid write`;

const HEADERS = `
  assert ctype dirent dlfcn elf endian err errno fcntl float getopt inttypes limits locale malloc math memory netdb poll
  pthread pwd regex sched semaphore setjmp signal stdarg stdatomic stdbool stddef stdint stdio stdlib string strings
  syslog termios time unistd wchar windows`;

const STANDARD_NAMES = new Set(NAMES.trim().split(/\s+/));
const STANDARD_HEADERS = new Set(HEADERS.match(/\w+/g)!.map((stem) => `${stem}.h`));

export function isStandardName(name: string): boolean {
  return STANDARD_NAMES.has(name) || /^(?:pthread|clock|sem|epoll|inet|posix)_/.test(name);
}

export function isStandardHeader(path: string): boolean {
  return STANDARD_HEADERS.has(path) || /^(?:sys|netinet|arpa)\//.test(path);
}
