/** A click in pixels from the first dot, and the side of a box that it means. */
record Click(int x, int y) {
    static final int PITCH = Traits.has("small-board") ? 70 : 50;
    static final int BOXES = Traits.has("small-board") ? 5 : 8;
    /** Top, bottom, left and right. */
    static final String SIDES = "TBLR";

    static Click on(int column, int row, int side) {
        int[] xs = {PITCH / 2, PITCH / 2, 2, PITCH - 2};
        int[] ys = {2, PITCH - 2, PITCH / 2, PITCH / 2};
        return new Click(column * PITCH + xs[side], row * PITCH + ys[side]);
    }

    int column() {
        return Math.max(0, Math.min(BOXES - 1, x / PITCH));
    }

    int row() {
        return Math.max(0, Math.min(BOXES - 1, y / PITCH));
    }

    int side() {
        int left = x - column() * PITCH;
        int top = y - row() * PITCH;
        int[] distances = {top, PITCH - top, left, PITCH - left};
        int nearest = 0;
        for (int side = 1; side < 4; side++) {
            nearest = distances[side] < distances[nearest] ? side : nearest;
        }
        return nearest;
    }

    Line line() {
        int side = side();
        return new Line(column() + (side == 3 ? 1 : 0), row() + (side == 1 ? 1 : 0), side < 2);
    }

    record Line(int column, int row, boolean across) {}
}
