//! Two layers of bubblewrap. The outer one holds an exam, with a network and a file system of its own. Each program
//! that the exam starts gets an inner one, with no privileges and no sight of other processes, the examiner included.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::error::Error;

const DISK_BYTES: u64 = 1 << 30;
const KIT: &str = "/netdot-conformance";
const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/var/cache/fontconfig"];
/// Only names in /etc that start like these are shown.
const SETTINGS: [&str; 9] =
    ["alternatives", "crypto-policies", "dbus-1", "fonts", "java", "ld.so.", "passwd", "python", "X11"];

/// Both settings belong to the sandbox's namespaces. The first lets a server have its port again at once.
const PREPARE: &str = r#"
echo 0 > /proc/sys/net/ipv4/tcp_max_tw_buckets
echo 0 > /proc/sys/user/max_user_namespaces
printf '127.0.0.1 localhost\n::1 localhost\n' > /tmp/.hosts
echo 0123456789abcdef0123456789abcdef > /tmp/.machine-id
exec "$@"
"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confinement {
    Sandbox,
    None,
}

impl Confinement {
    /// The words that go before a command which an exam starts.
    pub fn inner(self) -> Vec<String> {
        split(match self {
            Self::Sandbox => {
                "bwrap --die-with-parent --unshare-pid --cap-drop ALL --dev-bind / / --proc /proc --remount-ro /proc --"
            }
            Self::None => "setpriv --pdeathsig KILL --",
        })
    }
}

pub struct Sandbox {
    pub confinement: Confinement,
    /// Shown read-only, besides the system's folders.
    shared: Vec<PathBuf>,
    /// Hidden even if they lie in a folder that is shown.
    private: Vec<PathBuf>,
    search_path: String,
    kit: PathBuf,
}

impl Sandbox {
    pub fn new(confinement: Confinement, shared: &[PathBuf], class: &Path) -> Result<Self, Error> {
        let whole = |path: &Path| path.canonicalize().map_err(|cause| Error::Read { path: path.to_owned(), cause });
        let mut shared: Vec<_> = shared.iter().map(|path| whole(path)).collect::<Result<_, _>>()?;
        let mut search_path = "/usr/local/bin:/usr/bin:/bin".to_owned();
        for tool in ["bwrap", "Xvfb", "java"].into_iter().filter_map(which) {
            let folder = tool.parent().expect("a program is in a folder");
            if !search_path.split(':').any(|known| Path::new(known) == folder) {
                search_path = format!("{}:{search_path}", folder.display());
                // Only a JDK's whole folder is known to hold nothing of the grader's.
                let jdk = folder.parent().filter(|home| home.join("release").is_file());
                shared.push(jdk.unwrap_or(&tool).to_owned());
            }
        }
        let private = env::home_dir().into_iter().chain([class.to_owned()]).filter_map(|path| whole(&path).ok());
        let private = private.filter(|path| path.is_dir() && SYSTEM.iter().any(|shown| path.starts_with(shown)));
        let kit =
            env::current_exe().map_err(|cause| Error::Usage(format!("cannot find the kit's program: {cause}")))?;
        let sandbox = Self { confinement, shared, private: private.collect(), search_path, kit };
        sandbox.try_out()?;
        Ok(sandbox)
    }

    fn try_out(&self) -> Result<(), Error> {
        if which("Xvfb").is_none() {
            return Err(Error::Usage("grading needs Xvfb (Debian: apt install xvfb)".into()));
        }
        if self.confinement == Confinement::None {
            return Ok(());
        }
        let words = [self.outer(&[]), self.confinement.inner(), split("true")].concat();
        let complaint = match Command::new(&words[0]).args(&words[1..]).output() {
            Ok(output) if output.status.success() && output.stderr.is_empty() => return Ok(()),
            Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
            Err(cause) => format!("cannot run bwrap: {cause}"),
        };
        Err(Error::Usage(format!(
            "there is no sandbox to run other people's code in ({complaint}). Install bubblewrap 0.7 or later and \
             allow it user namespaces, or pass --no-sandbox for code that you trust"
        )))
    }

    /// The command that starts the kit for an exam, and where that sees the submission.
    pub fn examiner(&self, submission: &Path) -> (Vec<String>, PathBuf) {
        match self.confinement {
            Confinement::Sandbox => {
                let inside = Path::new("/submission").join(submission.file_name().unwrap_or_default());
                ([self.outer(&[(submission, &inside)]), split(KIT)].concat(), inside)
            }
            Confinement::None => {
                // That folder is removed however the exam ends.
                let words = ["sh", "-c", r#"TMPDIR=$NETDOT_HOME exec "$@""#, "sh", &text(&self.kit)];
                (words.map(String::from).into(), submission.to_owned())
            }
        }
    }

    fn outer(&self, more: &[(&Path, &Path)]) -> Vec<String> {
        // The privileges reach only the new namespaces. The examiner needs them to watch the traffic and to nest.
        let mut words = split(&format!(
            "bwrap --die-with-parent --new-session --unshare-all --unshare-user --uid 0 --gid 0 --cap-add ALL \
             --hostname localhost --proc /proc --dev /dev --size {DISK_BYTES} --tmpfs /tmp \
             --size {} --tmpfs /dev/shm --symlink /tmp/.hosts /etc/hosts --symlink /tmp/.machine-id /etc/machine-id \
             --chdir /tmp --clearenv --setenv LANG C.UTF-8 --setenv HOME /tmp --setenv PATH",
            DISK_BYTES / 8
        ));
        words.push(self.search_path.clone());
        let mut add = |option: &str, paths: &[&Path]| {
            words.push(option.to_owned());
            words.extend(paths.iter().map(|path| text(path)));
        };
        for path in SYSTEM.map(PathBuf::from).into_iter().chain(settings()) {
            add("--ro-bind-try", &[&path, &path]);
        }
        self.private.iter().for_each(|path| add("--tmpfs", &[path]));
        self.shared.iter().for_each(|path| add("--ro-bind", &[path, path]));
        more.iter().for_each(|(outside, inside)| add("--ro-bind", &[outside, inside]));
        add("--ro-bind", &[&self.kit, Path::new(KIT)]);
        for path in self.private.iter().map(PathBuf::as_path).chain(["/dev", "/"].map(Path::new)) {
            add("--remount-ro", &[path]);
        }
        words.extend(["--", "sh", "-c", PREPARE, "sh"].map(String::from));
        words
    }
}

fn settings() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    let wanted = |name: &str| SETTINGS.iter().any(|start| name.starts_with(start));
    entries.filter(move |entry| wanted(&entry.file_name().to_string_lossy())).map(|entry| entry.path())
}

/// Where a program on the search path really is.
pub fn which(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).find_map(|folder| folder.join(program).canonicalize().ok())
}

pub fn split(words: &str) -> Vec<String> {
    words.split_whitespace().map(String::from).collect()
}

pub fn text(path: &Path) -> String {
    path.display().to_string()
}
