import java.awt.Color;
import java.awt.Graphics;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.function.Consumer;
import javax.swing.JPanel;

final class BoardPanel extends JPanel {
    private static final long serialVersionUID = 1;
    private static final int MARGIN = 20;
    private static final int PITCH = Click.PITCH;
    private static final Color[] COLOURS = {new Color(240, 150, 150), new Color(140, 170, 240)};

    private final transient Game game;
    private final String[] names;
    private transient Click.Line hovered;
    String paintedText = "";

    BoardPanel(Game game, String[] names, Consumer<Click> clicked) {
        this.game = game;
        this.names = names;
        setBackground(Color.WHITE);
        MouseAdapter mouse = new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                clicked.accept(new Click(event.getX() - MARGIN, event.getY() - MARGIN));
            }

            @Override
            public void mouseMoved(MouseEvent event) {
                if (Traits.has("hover")) {
                    hovered = new Click(event.getX() - MARGIN, event.getY() - MARGIN).line();
                    repaint();
                }
            }
        };
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
    }

    @Override
    protected void paintComponent(Graphics pen) {
        super.paintComponent(pen);
        pen.drawString(paintedText, MARGIN, getHeight() - 6);
        pen.translate(MARGIN, MARGIN);
        for (int column = 0; column < Click.BOXES; column++) {
            for (int row = 0; row < Click.BOXES; row++) {
                paintBox(pen, new Click.Line(column, row, true));
            }
        }
        pen.setColor(Color.ORANGE);
        if (hovered != null) {
            paintLine(pen, hovered);
        }
        pen.setColor(Color.BLACK);
        game.lines.forEach(line -> paintLine(pen, line));
        for (int column = 0; column <= Click.BOXES; column++) {
            for (int row = 0; row <= Click.BOXES; row++) {
                pen.fillOval(column * PITCH - 3, row * PITCH - 3, 7, 7);
            }
        }
        pen.translate(-MARGIN, -MARGIN);
    }

    private void paintLine(Graphics pen, Click.Line line) {
        int x = line.column() * PITCH;
        int y = line.row() * PITCH + (Traits.has("lines-one-row-low") && line.across() && line.row() < Click.BOXES ? PITCH : 0);
        pen.drawLine(x, y, x + (line.across() ? PITCH : 0), y + (line.across() ? 0 : PITCH));
    }

    private void paintBox(Graphics pen, Click.Line box) {
        Integer owner = game.owners.get(box);
        if (owner == null && Traits.has("marked-at-three-sides") && game.sides(box) == 3) {
            owner = 0;
        }
        if (owner == null || Traits.has("no-marks")) {
            return;
        }
        int shown = Traits.has("one-mark") ? 0 : Traits.has("marks-swapped") ? 1 - owner : owner;
        if (Traits.has("fills")) {
            pen.setColor(COLOURS[shown]);
            pen.fillRect(box.column() * PITCH, box.row() * PITCH, PITCH, PITCH);
        } else {
            pen.setColor(Color.BLACK);
            String initial = names[shown].isEmpty() ? "?" : names[shown].substring(0, 1);
            pen.drawString(initial, box.column() * PITCH + PITCH / 2 - 4, box.row() * PITCH + PITCH / 2 + 4);
        }
    }
}
