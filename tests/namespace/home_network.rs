//! A second namespace for the program, behind the test's own, which is its router and the internet.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::ip;
use crate::support::{Home, Process};

pub const ROUTER: &str = "192.168.77.1";
pub const HOST: &str = "192.168.77.2";
/// The router's address on the internet, and one that it may get later.
pub const OUTSIDE: [&str; 2] = ["203.0.113.1", "198.18.0.1"];
pub const STRANGER: &str = "198.51.100.9";

pub struct HomeNetwork {
    /// It keeps the namespace alive, and ends with its input.
    holder: Child,
    home: Home,
}

impl HomeNetwork {
    pub fn new() -> HomeNetwork {
        let mut holder = Command::new("unshare");
        holder.args(["--net", "sh", "-c", "echo; exec cat"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut holder = holder.spawn().unwrap();
        BufReader::new(holder.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let network = HomeNetwork { holder, home: Home::new() };

        ip(&format!("link add near type veth peer name far netns {}", network.holder.id()));
        ip(&format!("address add {ROUTER}/24 dev near"));
        ip("link set near up");
        [OUTSIDE[0], OUTSIDE[1], STRANGER].iter().for_each(|address| ip(&format!("address add {address} dev lo")));
        network.ip("link set lo up");
        network.ip(&format!("address add {HOST}/24 dev far"));
        network.ip("link set far up");
        network.ip(&format!("route add default via {ROUTER}"));
        crate::wait_for_carrier();
        network
    }

    fn inside(&self) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.holder.id().to_string()]);
        command
    }

    pub fn ip(&self, arguments: &str) {
        assert!(self.inside().arg("ip").args(arguments.split(' ')).status().unwrap().success(), "ip {arguments}");
    }

    /// Runs `netdot ARGUMENTS --json` there.
    pub fn start(&self, arguments: &str) -> Process {
        let mut command = self.inside();
        command.arg(self.home.command("").get_program()).args(arguments.split(' ')).arg("--json");
        Process::spawn(command.env("NETDOT_HOME", self.home.path()))
    }

    /// From now on the test's calls come from the internet, and not from the router.
    pub fn call_as_a_stranger(&self) {
        ip(&format!("route add {HOST} dev near src {STRANGER}"));
    }
}

impl Drop for HomeNetwork {
    fn drop(&mut self) {
        let _ = self.holder.wait();
    }
}
