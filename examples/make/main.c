#include "books.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    Book *book = book_create("Beowulf", author_create("an unknown poet"));
    if (!book) {
        return EXIT_FAILURE;
    }
    printf("%s, by %s\n", book_get_title(book), author_get_name(book_get_author(book)));
    ref_shutdown();
    return EXIT_SUCCESS;
}
