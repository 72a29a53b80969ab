/* WASI has no signals, which cmocka would catch. */
#define SIGFPE 0
#define SIGILL 0
#define SIGSEGV 0
#define SIG_DFL 0
#define signal(number, handler) 0
