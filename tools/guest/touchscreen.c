// A touch panel of WIDTH by HEIGHT pixels, made with uinput. It reads a finger's "x y is-down" triples.

#include <err.h>
#include <fcntl.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int panel;

static void emit(int type, int code, int value) {
    struct input_event event = {.type = type, .code = code, .value = value};
    if (write(panel, &event, sizeof event) < 0) err(1, "write");
}

int main(int count, char **arguments) {
    if (count != 3) errx(2, "usage: touchscreen WIDTH HEIGHT");
    panel = open("/dev/uinput", O_WRONLY);
    ioctl(panel, UI_SET_PROPBIT, INPUT_PROP_DIRECT);
    ioctl(panel, UI_SET_EVBIT, EV_KEY);
    ioctl(panel, UI_SET_KEYBIT, BTN_TOUCH);
    ioctl(panel, UI_SET_EVBIT, EV_ABS);
    for (int axis = ABS_X; axis <= ABS_Y; axis++) {
        ioctl(panel, UI_ABS_SETUP, &(struct uinput_abs_setup){axis, {.maximum = atoi(arguments[1 + axis]) - 1}});
    }
    ioctl(panel, UI_DEV_SETUP, &(struct uinput_setup){.id.bustype = BUS_VIRTUAL, .name = "touchscreen"});
    if (ioctl(panel, UI_DEV_CREATE) < 0) err(1, "/dev/uinput");

    for (int x, y, down; scanf("%d %d %d", &x, &y, &down) == 3;) {
        emit(EV_ABS, ABS_X, x);
        emit(EV_ABS, ABS_Y, y);
        emit(EV_KEY, BTN_TOUCH, down);
        emit(EV_SYN, SYN_REPORT, 0);
        usleep(30000);
    }
}
