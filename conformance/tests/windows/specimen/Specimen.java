import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import javax.swing.AbstractButton;
import javax.swing.ButtonGroup;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JRadioButton;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;

/** The assignment, done rightly but for what its `Traits` say. */
public final class Specimen {
    private static final String[] DEFAULTS = {"Server", "Client"};

    private final Dialect dialect = Dialect.chosen();
    private final Game game = new Game();
    private final String[] names = {"", ""};
    private final JFrame frame = new JFrame(Traits.has("untitled") ? "" : "Dots");
    private final JTextField[] nameFields = {new JTextField(), new JTextField()};
    private final JLabel[] scores = {new JLabel(), new JLabel()};
    private final JTextField host = new JTextField(Traits.has("host-empty") ? "" : "localhost");
    private final JButton button = new JButton("START");
    private final JLabel status = new JLabel();
    private final BoardPanel board = new BoardPanel(game, names, this::clicked);
    private volatile Link link;
    private int me;
    private int ownX = -1;
    private boolean started;
    private boolean playing;
    private Click queued;

    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(() -> new Specimen().open());
    }

    private void open() {
        frame.setLayout(null);
        ButtonGroup group = new ButtonGroup();
        for (int player = 0; player < 2; player++) {
            int chosen = player;
            AbstractButton radio = Traits.has("check-boxes") ? new JCheckBox(DEFAULTS[player]) : new JRadioButton(DEFAULTS[player]);
            radio.addActionListener(event -> choose(chosen));
            radio.setSelected(player == 0);
            group.add(radio);
            place(radio, 20 + 120 * player);
            place(nameFields[player], 50 + 120 * player);
            place(scores[player], 80 + 120 * player);
        }
        place(host, 260);
        place(button, 310);
        place(status, 360);
        frame.add(board).setBounds(5, 5, 440, 460);
        button.addActionListener(event -> pressed());
        choose(0);
        board.setVisible(!Traits.has("late-board"));
        frame.setBounds(40, 30, 680, 480);
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.setVisible(true);
    }

    private void place(JComponent component, int y) {
        frame.add(component).setBounds(460, y, 200, 26);
    }

    private void choose(int player) {
        if (!started) {
            me = player;
            nameFields[me].setEditable(true);
            nameFields[1 - me].setEditable(Traits.has("other-name-editable"));
            host.setVisible(me == 1);
            button.setText(me == 0 || Traits.has("no-connect") ? "START" : "CONNECT");
        }
    }

    private void pressed() {
        if (started) {
            quit();
            return;
        }
        started = true;
        String typed = nameFields[me].getText();
        names[me] = typed.isEmpty() && !Traits.has("no-default-names") ? DEFAULTS[me] : typed;
        nameFields[me].setText(names[me]);
        nameFields[me].setEditable(false);
        button.setText(Traits.has("no-quit-label") ? button.getText() : "QUIT");
        while (me == 1 && Traits.has("freezes-now-and-then") && countStart() % 3 != 0) {
            LockSupport.parkNanos(Long.MAX_VALUE);
        }
        if (Traits.has("accepts-on-event-thread")) {
            connect();
        }
        new Thread(this::converse).start();
    }

    /** Both copies, and every start, share the working folder. */
    private static long countStart() {
        try (FileOutputStream tally = new FileOutputStream("starts", true)) {
            tally.write('.');
        } catch (IOException cause) {
            cause.printStackTrace();
        }
        return new File("starts").length();
    }

    private void connect() {
        try {
            link = link == null ? new Link(me == 0 ? null : host.getText()) : link;
        } catch (IOException cause) {
            cause.printStackTrace();
        }
    }

    private void converse() {
        connect();
        dialect.greeting(me, names[me]).forEach(link::send);
        try {
            link.read(line -> SwingUtilities.invokeLater(() -> heard(line)));
        } catch (IOException closed) {
            SwingUtilities.invokeLater(() -> status.setText("Disconnected"));
        }
    }

    private void heard(String line) {
        Click click = dialect.click(1 - me, line);
        if (!playing && dialect.name(line) != null) {
            begin(dialect.name(line));
        } else if (line.startsWith(dialect.quit())) {
            link.close();
        } else if (click != null && !Traits.has("ignores-peer") && !(Traits.has("drops-same-x") && click.x() == ownX)) {
            if (dialect == Dialect.COMMAS && me == 0) {
                link.send(line);
            }
            if (game.play(1 - me, click.line(), true)) {
                show(!Traits.has("no-repaint-for-peer"));
            }
            if (queued != null && game.turn == me) {
                clicked(queued);
            }
        }
    }

    private void begin(String name) {
        if (Traits.has("dies-on-two-words") && name.contains(" ")) {
            System.exit(1);
        }
        names[1 - me] = Traits.has("first-word-only") ? name.split(" ")[0] : Traits.has("name-not-shown") ? DEFAULTS[1 - me] : name;
        nameFields[1 - me].setText(names[1 - me]);
        playing = true;
        board.setVisible(true);
        show(true);
        tell("Connected");
    }

    private void tell(String message) {
        if (Traits.has("dialogs")) {
            SwingUtilities.invokeLater(() -> JOptionPane.showMessageDialog(frame, message));
        }
    }

    private void clicked(Click click) {
        ownX = click.x();
        queued = Traits.has("keeps-early-click") && game.turn != me ? click : null;
        boolean counts = playing && game.play(me, click.line(), false);
        if (counts || (playing && Traits.has("sends-every-click"))) {
            link.send(dialect.move(me, click));
        }
        if (counts) {
            show(true);
        } else {
            tell("Not now");
        }
    }

    private void show(boolean repaints) {
        String[] texts = new String[2];
        for (int player = 0; player < 2; player++) {
            int points = game.score[Traits.has("scores-swapped") ? 1 - player : player];
            texts[player] = "Score: " + (Traits.has("scores-stay-0") ? 0 : points);
            boolean isStale = game.isOver() && Traits.has("last-box-uncounted");
            if (!isStale && !Traits.has("painted-texts") && (player == me || !Traits.has("own-score-only"))) {
                scores[player].setText(texts[player]);
            }
        }
        String news = game.isOver() ? result() : names[game.turn] + " to move";
        if (Traits.has("painted-texts")) {
            board.paintedText = texts[0] + "   " + texts[1] + "   " + news;
        } else if (game.isOver() && Traits.has("dialogs")) {
            tell(news);
        } else if (!game.isOver() || !Traits.has("no-result")) {
            status.setText(news);
        }
        if (repaints) {
            board.repaint();
        }
    }

    private String result() {
        int lead = Integer.compare(game.score[0], game.score[1]);
        int winner = Traits.has("last-mover-wins") ? game.lastMover : (lead > 0) != Traits.has("loser-wins") ? 0 : 1;
        if (Traits.has("only-game-over")) {
            return "Game over";
        } else if (lead == 0 ? !Traits.has("no-tie") : Traits.has("servers-win-is-tie") && lead > 0) {
            return Traits.has("german") ? "Unentschieden" : Traits.has("says-you") ? "You both win" : "Tie game";
        } else if (Traits.has("says-you")) {
            return winner == me ? "You win!" : "Sorry, you lose";
        }
        return names[winner] + (Traits.has("german") ? " gewinnt" : " wins");
    }

    private void quit() {
        boolean agreed = !Traits.has("dialogs") || JOptionPane.showConfirmDialog(frame, "Really?") == JOptionPane.YES_OPTION;
        if (agreed && link != null && !Traits.has("quit-does-nothing") && !(me == 1 && Traits.has("client-cannot-quit"))) {
            link.send(dialect.quit());
            link.close();
        }
    }
}
