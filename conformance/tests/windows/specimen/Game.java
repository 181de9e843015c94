import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules, as one copy believes them. A box is known by its top line. */
final class Game {
    final Set<Click.Line> lines = new HashSet<>();
    final Map<Click.Line, Integer> owners = new HashMap<>();
    final int[] score = new int[2];
    int turn = Traits.has("client-first") ? 1 : 0;
    int lastMover;

    boolean isOver() {
        return owners.size() == Click.BOXES * Click.BOXES;
    }

    /** Says whether the click changed anything. */
    boolean play(int player, Click.Line line, boolean isRemote) {
        boolean anyTurn = Traits.has("no-turns") || (Traits.has("client-may-start") && lines.isEmpty());
        if ((player != turn && !anyTurn) || (Traits.has("no-right-border") && line.column() == Click.BOXES)) {
            return false;
        }
        if (!lines.add(line) && !Traits.has("drawn-line-scores-again")) {
            turn = Traits.has("drawn-line-passes-turn") ? 1 - turn : turn;
            return Traits.has("drawn-line-passes-turn");
        }
        boolean isRepeat = Traits.has("drawn-line-scores-again") && !repeated.add(line);
        int closed = 0;
        int column = line.column() - (line.across() ? 0 : 1);
        int row = line.row() - (line.across() ? 1 : 0);
        for (Click.Line box : List.of(new Click.Line(column, row, true), new Click.Line(line.column(), line.row(), true))) {
            if (sides(box) == 4) {
                owners.put(box, Traits.has("second-box-to-other") && closed == 1 ? 1 - player : player);
                closed++;
            }
        }
        score[player] += Traits.has("two-boxes-count-one") ? Math.min(closed, 1) : closed;
        boolean again = closed > 0 && !Traits.has("no-extra-move") && !(isRemote && Traits.has("no-extra-move-for-peer"));
        turn = again || isRepeat ? player : 1 - player;
        lastMover = player;
        return true;
    }

    private final Set<Click.Line> repeated = new HashSet<>();

    int sides(Click.Line box) {
        int column = box.column();
        int row = box.row();
        List<Click.Line> sides = List.of(box, new Click.Line(column, row + 1, true),
            new Click.Line(column, row, false), new Click.Line(column + 1, row, false));
        return (int) sides.stream().filter(lines::contains).count();
    }
}
