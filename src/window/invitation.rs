//! The link to a waiting game, its QR code, and the switch that lets the internet in.

use qrcode::{Color, QrCode};
use slint::{ComponentHandle, Image, Rgb8Pixel, SharedPixelBuffer};

use super::models::{has_changed, shared};
use super::remote::Remote;
use super::ui::{self, App, Invitation};
use crate::app::{Gesture, Stage, View};
use crate::wire::{Invite, Reach};

/// The light modules around a code, by which a camera finds it.
const QUIET_ZONE: usize = 4;

#[derive(Default)]
pub struct InvitationPart {
    invite: Option<Invite>,
}

impl InvitationPart {
    pub fn connect(ui: &App, remote: &Remote) -> InvitationPart {
        ui.global::<Invitation>().on_set_internet(remote.given(|_, _, is_on| Some(Gesture::Internet(is_on))));
        InvitationPart::default()
    }

    pub fn show(&mut self, ui: &App, view: &View) {
        let (invite, reach) = match &view.stage {
            Stage::Hosting(gate) => (gate.invite(), &gate.reach),
            Stage::Waiting(_, invite) => (Invite::clone(invite), &Reach::Off),
            _ => return,
        };
        let reach = match reach {
            Reach::Off | Reach::Failed(_) => ui::Reach::Off,
            Reach::Asking => ui::Reach::Asking,
            Reach::On(_) => ui::Reach::On,
        };
        let invitation = ui.global::<Invitation>();
        invitation.set_reach(reach);
        invitation.set_internet(reach != ui::Reach::Off);
        if has_changed(&mut self.invite, &Some(invite.clone())) {
            invitation.set_link(shared(&invite));
            invitation.set_code(invite.qr_code().as_ref().map(picture).unwrap_or_default());
            invitation.set_is_encrypted(invite.key.is_some());
            invitation.set_has_page(invite.page.is_some());
            invitation.set_is_https(invite.page.is_some_and(|page| page.is_https));
        }
    }
}

/// One pixel to a module.
fn picture(code: &QrCode) -> Image {
    let side = code.width() + 2 * QUIET_ZONE;
    let mut buffer = SharedPixelBuffer::new(side as u32, side as u32);
    let pixels = buffer.make_mut_slice();
    pixels.fill(Rgb8Pixel::new(255, 255, 255));
    for (index, _) in code.to_colors().into_iter().enumerate().filter(|&(_, colour)| colour == Color::Dark) {
        let (column, row) = (index % code.width() + QUIET_ZONE, index / code.width() + QUIET_ZONE);
        pixels[row * side + column] = Rgb8Pixel::new(0, 0, 0);
    }
    Image::from_rgb8(buffer)
}
