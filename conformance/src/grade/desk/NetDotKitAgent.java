import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Point;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.MouseEvent;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import javax.accessibility.AccessibleContext;
import javax.accessibility.AccessibleRole;
import javax.accessibility.AccessibleState;
import javax.accessibility.AccessibleStateSet;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.border.TitledBorder;
import javax.swing.text.JTextComponent;

/** Loaded as an assistive technology. It answers each line on one pipe with the program's widgets on another. */
public final class NetDotKitAgent {
    private static final int LONGEST_TEXT = 2000;

    private final String folder = System.getProperty("netdot.kit.pipes");
    private final PrintStream answers = new PrintStream(new FileOutputStream(folder + "/answers"), true, "US-ASCII");
    private int clicks;

    public NetDotKitAgent() throws IOException {
        answers.println("{\"question\":0,\"clicks\":0,\"widgets\":[]}");
        Thread thread = new Thread(this::serve, "netdot-kit");
        thread.setDaemon(true);
        thread.start();
    }

    private void serve() {
        Toolkit.getDefaultToolkit().addAWTEventListener(event -> {
            clicks += event.getID() == MouseEvent.MOUSE_CLICKED ? 1 : 0;
        }, AWTEvent.MOUSE_EVENT_MASK);
        try (BufferedReader questions = new BufferedReader(new FileReader(folder + "/questions"))) {
            // On the event thread, so that a frozen window gives no answer.
            questions.lines().forEach(question -> EventQueue.invokeLater(() -> answer(question)));
        } catch (IOException gone) {
            answers.close();
        }
    }

    private void answer(String question) {
        List<String> widgets = new ArrayList<>();
        for (Window window : Window.getWindows()) {
            boolean isDialog = window instanceof Dialog && (((Dialog) window).isModal() || hasOptionPane(window));
            if (window.getType() != Window.Type.POPUP) {
                walk(window, isDialog, widgets);
            }
        }
        answers.println("{\"question\":" + question + ",\"clicks\":" + clicks + ",\"widgets\":" + widgets + "}");
    }

    private static boolean hasOptionPane(Component component) {
        boolean found = component instanceof JOptionPane;
        for (Component child : children(component)) {
            found |= hasOptionPane(child);
        }
        return found;
    }

    private static Component[] children(Component component) {
        return component instanceof Container ? ((Container) component).getComponents() : new Component[0];
    }

    private static void walk(Component component, boolean inDialog, List<String> widgets) {
        if (!component.isShowing() || component.getWidth() <= 0 || component.getHeight() <= 0) {
            return;
        }
        AccessibleContext context = component.getAccessibleContext();
        AccessibleRole role = context == null ? AccessibleRole.UNKNOWN : context.getAccessibleRole();
        if (role == AccessibleRole.SCROLL_BAR || role == AccessibleRole.SPIN_BOX || role == AccessibleRole.COMBO_BOX) {
            return;
        }
        try {
            String kind = kind(component, role);
            if (kind != null) {
                widgets.add(describe(component, context, kind, inDialog));
            }
        } catch (RuntimeException changedMeanwhile) {
            // Many programs change their widgets from the network thread. The next look will find this one.
        }
        for (Component child : children(component)) {
            walk(child, inDialog, widgets);
        }
    }

    private static String kind(Component component, AccessibleRole role) {
        if (component instanceof Window) return "window";
        if (component instanceof JTextField || component instanceof java.awt.TextField) return "field";
        if (role == AccessibleRole.RADIO_BUTTON) return "radio";
        if (component instanceof java.awt.Checkbox && ((java.awt.Checkbox) component).getCheckboxGroup() != null) return "radio";
        if (role == AccessibleRole.CHECK_BOX || role == AccessibleRole.TOGGLE_BUTTON) return "toggle";
        if (role == AccessibleRole.PUSH_BUTTON) return "button";
        if (role == AccessibleRole.TEXT) return isOneLineToTypeIn(component) ? "field" : "label";
        return role == AccessibleRole.LABEL || title(component) != null ? "label" : null;
    }

    /** A text area that has the colour of its panel is meant as a label, even if it was left editable. */
    private static boolean isOneLineToTypeIn(Component component) {
        boolean isEditable = component instanceof JTextComponent && ((JTextComponent) component).isEditable();
        boolean standsOut = component.isOpaque() && !component.getBackground().equals(component.getParent().getBackground());
        return isEditable && standsOut && component.getHeight() < 3 * component.getFontMetrics(component.getFont()).getHeight();
    }

    private static String title(Component component) {
        boolean titled = component instanceof JComponent && ((JComponent) component).getBorder() instanceof TitledBorder;
        return titled ? ((TitledBorder) ((JComponent) component).getBorder()).getTitle() : null;
    }

    private static String text(Component component, AccessibleContext context) {
        if (component instanceof JTextComponent) return ((JTextComponent) component).getText();
        if (component instanceof JLabel) return ((JLabel) component).getText();
        if (component instanceof java.awt.TextComponent) return ((java.awt.TextComponent) component).getText();
        if (component instanceof java.awt.Label) return ((java.awt.Label) component).getText();
        if (component instanceof java.awt.Checkbox) return ((java.awt.Checkbox) component).getLabel();
        if (component instanceof java.awt.Frame) return ((java.awt.Frame) component).getTitle();
        return title(component) != null ? title(component) : context.getAccessibleName();
    }

    private static String describe(Component component, AccessibleContext context, String kind, boolean inDialog) {
        AccessibleStateSet states = context.getAccessibleStateSet();
        boolean isField = kind.equals("field");
        boolean editable = component instanceof java.awt.TextComponent
            ? ((java.awt.TextComponent) component).isEditable() : states.contains(AccessibleState.EDITABLE);
        boolean wantsReturn = component instanceof JTextField && ((JTextField) component).getActionListeners().length > 0;
        Point corner = new Point();
        SwingUtilities.convertPointToScreen(corner, component);
        return "{\"kind\":\"" + kind + "\",\"text\":" + quoted(text(component, context))
            + ",\"caption\":" + quoted(isField ? context.getAccessibleName() : "")
            + ",\"rect\":[" + corner.x + "," + corner.y + "," + component.getWidth() + "," + component.getHeight()
            + "],\"usable\":" + (component.isEnabled() && (!isField || editable))
            + ",\"checked\":" + states.contains(AccessibleState.CHECKED)
            + ",\"wants_return\":" + wantsReturn + ",\"in_dialog\":" + inDialog + "}";
    }

    private static String quoted(String text) {
        String plain = text == null ? "" : text;
        if (plain.regionMatches(true, 0, "<html", 0, 5)) {
            plain = plain.replaceAll("(?i)<(br|p|div|tr)\\b[^>]*>", "\n").replaceAll("<[^>]*>|&nbsp;", " ").trim();
        }
        StringBuilder json = new StringBuilder("\"");
        for (char unit : plain.substring(Math.max(0, plain.length() - LONGEST_TEXT)).toCharArray()) {
            if (unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\') {
                json.append(unit);
            } else {
                json.append(String.format("\\u%04x", Character.isSurrogate(unit) ? 0xfffd : (int) unit));
            }
        }
        return json.append('"').toString();
    }
}
