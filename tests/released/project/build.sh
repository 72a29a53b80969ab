set -eu
refgen check world.yaml -I lib
refgen runtime -o gen --with json --depfile gen/ref.d
refgen generate world.yaml lib/base-parts.yaml -I lib -o gen --tests --depfile gen/world.d
cc -std=c11 -Wall -Wextra -Wpedantic -Werror -DREF_DYNAMIC_TLS -I. -Igen main.c hooks.c gen/*.c \
    -ljansson -pthread -lm -o app
