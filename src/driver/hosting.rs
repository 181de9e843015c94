//! Opening a host's ports, with its key and its page.

use super::mail::Mail;
use crate::app::Input;
use crate::net::{Identity, Net, own_addresses, own_networks};
use crate::session::{Notice, SystemError};
use crate::store::{self, StoreError, keys};
use crate::web::{self, Policy, Web};
use crate::wire::{Doors, Listener};

/// The page is served until its `Web` is dropped.
pub fn listen(net: &mut Net, doors: Doors, mail: &Mail) -> anyhow::Result<(Listener, Option<Web>)> {
    let bound = net.listen(doors.bind, doors.port)?;
    let identity = identity(mail)?;
    let key = identity.fingerprint();
    net.set_identity(identity);
    let web = web::bind(doors)?.map(|socket| Web::start(socket, Policy::for_host(), net.door())).transpose()?;
    let (addresses, networks) = (own_addresses(bound), own_networks());
    Ok((Listener { bound, addresses, web: web.as_ref().map(Web::port), key, networks }, web))
}

/// A classic game needs no disk, so a full one does not keep a host from starting.
fn identity(mail: &Mail) -> anyhow::Result<Identity> {
    match store::home().and_then(|home| keys::identity(&home)) {
        Err(error @ (StoreError::Write(..) | StoreError::NoHome)) => {
            mail.post(Input::Trouble(Notice::KeyNotSaved(SystemError::of(error))));
            Identity::from_key(&Identity::new_key())
        }
        stored => Ok(stored?),
    }
}
