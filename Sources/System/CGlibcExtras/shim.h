// What Swift's own Glibc module leaves out.
#include <linux/memfd.h>
#include <malloc.h>
#include <sys/xattr.h>
#include <wchar.h>

extern int memfd_create(const char *, unsigned int);
extern int wcwidth(wchar_t);
extern int strverscmp(const char *, const char *);
