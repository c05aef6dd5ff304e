// Swift cannot call variadic C functions.
#include <histedit.h>
#include <sys/ioctl.h>

typedef unsigned char (*sprig_key_function)(EditLine *, int);
typedef char *(*sprig_prompt_function)(EditLine *);

static inline void sprig_configure(EditLine *editor, History *lines) {
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_HIST, history, lines);
}

static inline void sprig_attach(EditLine *editor, void *owner, sprig_prompt_function prompt, el_rfunc_t read_key) {
    el_set(editor, EL_CLIENTDATA, owner);
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_GETCFN, read_key);
    el_set(editor, EL_EDITMODE, 1);
    // Ctrl-C must arrive as a key: as a signal, it discards what was typed ahead and reaches the whole job.
    el_set(editor, EL_SETTY, "-d", "-intr", NULL);
}

static inline void *sprig_owner(EditLine *editor) {
    void *owner = NULL;
    el_get(editor, EL_CLIENTDATA, &owner);
    return owner;
}

static inline const char *sprig_key_map(EditLine *editor) {
    const char *name = "";
    el_get(editor, EL_EDITOR, &name);
    return name;
}

static inline void sprig_add_function(EditLine *editor, const char *name, sprig_key_function function) {
    el_set(editor, EL_ADDFN, name, name, function);
}

static inline void sprig_bind(EditLine *editor, const char *keys, const char *function) {
    el_set(editor, EL_BIND, keys, function, NULL);
}

static inline void sprig_bind_vi_command(EditLine *editor, const char *keys, const char *function) {
    el_set(editor, EL_BIND, "-a", keys, function, NULL);
}

static inline void sprig_print_binding(EditLine *editor, const char *keys) { el_set(editor, EL_BIND, keys, NULL); }

static inline void sprig_set_capability(EditLine *editor, const char *name, const char *value) {
    el_set(editor, EL_SETTC, name, value, NULL);
}

static inline void sprig_set_raw(EditLine *editor, int is_raw) { el_set(editor, EL_PREP_TERM, is_raw); }

static inline void sprig_history_configure(History *lines, int size) {
    HistEvent event;
    history(lines, &event, H_SETSIZE, size);
    history(lines, &event, H_SETUNIQUE, 1);
}

static inline void sprig_history_add(History *lines, const char *line) {
    HistEvent event;
    history(lines, &event, H_ENTER, line);
}

static inline int sprig_window_size(int descriptor, struct winsize *size) { return ioctl(descriptor, TIOCGWINSZ, size); }
