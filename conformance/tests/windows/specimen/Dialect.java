import java.util.List;

/** The specimen's protocols. Player 0 is the server. */
enum Dialect {
    /** `Ann`, `C 25 10`, `Q`. */
    CLASSIC,
    /** `boardsize 8` and `hello Ann`, then `1,40,55` with the player, y and x; the server sends moves back. */
    COMMAS,
    /** `NAME:Ann`, `MOVE:row:column:T`, `BYE`. */
    BOXES;

    private static final int MARGIN = 30;

    static Dialect chosen() {
        return Traits.has("commas") ? COMMAS : Traits.has("boxes") ? BOXES : CLASSIC;
    }

    List<String> greeting(int player, String name) {
        return switch (this) {
            case CLASSIC -> List.of(name);
            case COMMAS -> player == 0 ? List.of("boardsize " + Click.BOXES, "hello " + name) : List.of("hello " + name);
            case BOXES -> List.of("NAME:" + name);
        };
    }

    /** Null if the line holds none. */
    String name(String line) {
        String start = this == COMMAS ? "hello " : this == BOXES ? "NAME:" : "";
        return line.startsWith(start) ? line.substring(start.length()) : null;
    }

    String move(int player, Click click) {
        return switch (this) {
            case CLASSIC -> "C " + click.x() + " " + click.y();
            case COMMAS -> (player + 1) + "," + (click.y() + MARGIN) + "," + (click.x() + MARGIN);
            case BOXES -> "MOVE:" + click.row() + ":" + click.column() + ":" + Click.SIDES.charAt(click.side());
        };
    }

    /** Null if the line is no move of that player. */
    Click click(int player, String line) {
        String[] parts = line.split("[ ,:]");
        if (this == CLASSIC && line.matches("C -?\\d{1,9} -?\\d{1,9}")) {
            return new Click(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
        } else if (this == COMMAS && line.startsWith((player + 1) + ",")) {
            return new Click(Integer.parseInt(parts[2]) - MARGIN, Integer.parseInt(parts[1]) - MARGIN);
        } else if (this == BOXES && line.startsWith("MOVE:")) {
            return Click.on(Integer.parseInt(parts[2]), Integer.parseInt(parts[1]), Click.SIDES.indexOf(parts[3]));
        }
        return null;
    }

    String quit() {
        return this == CLASSIC ? "Q" : "BYE";
    }
}
