/* ref_diff(): the walk of differences.c, with its slots made into standard values. */

typedef struct Listener {
    void (*report)(const char *path, Ref *left, Ref *right, void *context);
    void *context;
} Listener;

static bool report_boxed(const char *path, const Ref__Type *type, const void *left,
                         const void *right, void *context) {
    const Listener *listener = context;
    const Place place = {.name = path};
    Ref *ours = left ? hand_over(&place, box_item(left, type)) : NULL;
    Ref *theirs = right ? hand_over(&place, box_item(right, type)) : NULL;
    if ((left && !ours) || (right && !theirs)) {
        return false;
    }
    listener->report(path, ours, theirs, listener->context);
    return true;
}

bool ref__diff(const Ref *a, const Ref *b, void (*report)(const char *, Ref *, Ref *, void *),
               void *context) {
    ref__check_alive(a, "ref_diff");
    ref__check_alive(b, "ref_diff");
    Listener listener = {report, context};
    return !report || differences(a, b, report_boxed, &listener) || explain(&(Place){.name = ""});
}
