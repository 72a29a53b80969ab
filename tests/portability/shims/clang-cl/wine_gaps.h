/* What Microsoft's headers have and Wine's lack. It comes before every file. */
#ifndef WINE_GAPS_H
#define WINE_GAPS_H

unsigned short RtlCaptureStackBackTrace(unsigned long skipped, unsigned long capacity,
                                        void **frames, unsigned long *hash);
#define CaptureStackBackTrace RtlCaptureStackBackTrace

double nan(const char *payload);
float nanf(const char *payload);

#endif
