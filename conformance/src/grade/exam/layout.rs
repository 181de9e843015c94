//! Which widget of a program's first screen is which.

use crate::classic::board::Role;
use crate::grade::desk::{Kind, Widget, Widgets};

pub const HOST: &str = "localhost";
const HOST_WORDS: [&str; 6] = ["host", "hostid", "hostname", "ip", "address", "connect"];
const BEGIN_WORDS: [&str; 6] = ["start", "connect", "begin", "play", "join", "host"];
const QUIT_WORDS: [&str; 4] = ["quit", "exit", "disconnect", "leave"];

/// What chooses `role`: best a radio button, but anything that will get a game going.
pub fn chooser(widgets: &Widgets, role: Role) -> Option<&Widget> {
    let words: &[&str] = match role {
        Role::Server => &["server", "host"],
        Role::Client => &["client", "join", "guest"],
    };
    let named = |kind| widgets.of(kind).find(|widget| widget.says(words));
    let in_order = || {
        let mut radios: Vec<_> = widgets.of(Kind::Radio).collect();
        radios.sort_by_key(|radio| (radio.rect.y, radio.rect.x));
        let is_other = |radio: &Widget| caption(widgets, radio).is_some_and(|label| label.says(&["client"]));
        if radios.first().is_some_and(|first| is_other(first)) {
            radios.reverse();
        }
        (radios.len() == 2).then(|| radios[role.index()])
    };
    // A longer text, such as `Announce this server`, does something else.
    let briefly_named =
        |kind| widgets.of(kind).find(|widget| widget.says(words) && widget.text.split_whitespace().count() <= 2);
    named(Kind::Radio).or_else(in_order).or_else(|| briefly_named(Kind::Toggle)).or_else(|| briefly_named(Kind::Button))
}

/// The label just left of a widget, or just above it.
fn caption<'a>(widgets: &'a Widgets, of: &Widget) -> Option<&'a Widget> {
    let (rect, (_, middle)) = (of.rect, of.rect.centre());
    let gap = |label: &Widget| {
        let beside = (label.rect.y..label.rect.bottom()).contains(&middle) && label.rect.x < rect.x;
        let above = label.rect.bottom() <= middle && label.rect.x < rect.right() && label.rect.right() > rect.x;
        let gap = if beside { rect.x - label.rect.right() } else { rect.y - label.rect.bottom() + 10 };
        ((beside || above) && gap < 40).then_some(gap)
    };
    widgets
        .of(Kind::Label)
        .filter_map(|label| Some((gap(label)?, label)))
        .min_by_key(|(gap, _)| *gap)
        .map(|(_, label)| label)
}

pub fn host_field(widgets: &Widgets) -> Option<&Widget> {
    let fields = || widgets.of(Kind::Field);
    let is_called_so = |field: &&Widget| {
        field.is_called(&HOST_WORDS) || caption(widgets, field).is_some_and(|label| label.says(&HOST_WORDS))
    };
    fields()
        .find(|field| {
            field.text.trim().eq_ignore_ascii_case(HOST) || field.text.trim().parse::<std::net::IpAddr>().is_ok()
        })
        .or_else(|| fields().filter(|field| field.usable).find(is_called_so))
}

/// The fields that could hold a player's name.
pub fn name_fields(widgets: &Widgets) -> impl Iterator<Item = &Widget> {
    let host = host_field(widgets);
    widgets.of(Kind::Field).filter(move |field| Some(*field) != host && field.text.trim().parse::<u32>().is_err())
}

/// The one nearest to the radio button, unless a field says whose it is.
pub fn own_name_field(widgets: &Widgets, role: Role) -> Option<&Widget> {
    let chooser = chooser(widgets, role)?.rect;
    let names = |field: &Widget, role: Role| {
        let words: &[&str] = if role == Role::Server { &["server", "1", "one"] } else { &["client", "2", "two"] };
        field.says(words) || field.is_called(words) || caption(widgets, field).is_some_and(|label| label.says(words))
    };
    let rank = |field: &&Widget| {
        let is_for_another = names(field, role.other()) || field.says(&HOST_WORDS);
        (is_for_another, !names(field, role), field.rect.distance(chooser) as i32)
    };
    name_fields(widgets).filter(|field| field.usable).min_by_key(rank)
}

pub fn begin_button(widgets: &Widgets, role: Role) -> Option<&Widget> {
    let own = if role == Role::Server { "start" } else { "connect" };
    let only = || widgets.of(Kind::Button).next().filter(|_| widgets.of(Kind::Button).count() == 1);
    widgets.button(&[own]).or_else(|| widgets.button(&BEGIN_WORDS)).or_else(only)
}

pub fn quit_button(widgets: &Widgets) -> Option<&Widget> {
    widgets.button(&["quit"]).or_else(|| widgets.button(&QUIT_WORDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_told_apart_by_their_captions_before_their_places() {
        let widgets = Widgets(vec![
            Widget::sample(Kind::Radio, "Server", 0, 0),
            Widget::sample(Kind::Radio, "Client", 90, 0),
            Widget::sample(Kind::Label, "Host ID:", 0, 30),
            Widget::sample(Kind::Field, "", 90, 30),
            Widget::sample(Kind::Label, "Player 1", 0, 60),
            Widget::sample(Kind::Field, "", 90, 60),
            Widget::sample(Kind::Label, "Player 2", 0, 90),
            Widget::sample(Kind::Field, "", 90, 90),
        ]);
        let heights =
            [host_field(&widgets), own_name_field(&widgets, Role::Server), own_name_field(&widgets, Role::Client)];
        assert_eq!(heights.map(|field| field.unwrap().rect.y), [30, 60, 90]);
    }
}
