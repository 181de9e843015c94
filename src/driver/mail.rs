use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use mio::Waker;

use crate::app::Input;

/// How other threads reach the app. Neither call can fail while the app is there to care.
#[derive(Clone)]
pub struct Mail {
    inputs: Sender<Input>,
    waker: Arc<Waker>,
}

impl Mail {
    pub fn new(waker: Arc<Waker>) -> (Mail, Receiver<Input>) {
        let (inputs, inbox) = mpsc::channel();
        (Mail { inputs, waker }, inbox)
    }

    pub fn post(&self, input: Input) {
        let _ = self.inputs.send(input);
        self.wake();
    }

    pub fn wake(&self) {
        let _ = self.waker.wake();
    }
}
