//! From what a student handed in to a command: a `run` script, or else Java sources, or else a jar.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Instant;

use zip::ZipArchive;

use super::java::{JavaFile, choose_main};
use super::unpack;
use crate::grade::class::{file_name, has_extension};
use crate::grade::desk::{AGENT_SOURCE, Launch, Trouble, watch};
use crate::grade::sandbox::{Confinement, split, text, which};
use crate::grade::sheet::Sheet;
use crate::process::Process;

const COMPILE_MILLIS: u64 = 120_000;
const JAVAC: &str = "javac -J-XX:TieredStopAtLevel=1 -J-Xmx512m -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 3";
const NETWORK_CLASS: &[u8] = b"java/net/ServerSocket";

pub enum Unbuilt {
    /// A sentence for the student, and what a tool printed.
    Wrong(String, Vec<String>),
    Kit(Trouble),
}

impl<T: Into<Trouble>> From<T> for Unbuilt {
    fn from(trouble: T) -> Self {
        Self::Kit(trouble.into())
    }
}

struct Builder<'a> {
    /// Holds the copy, and what is made from it.
    folder: &'a Path,
    copy: PathBuf,
    confinement: Confinement,
}

pub fn build(submission: &Path, folder: &Path, confinement: Confinement, sheet: &mut Sheet) -> Result<Launch, Unbuilt> {
    let builder = Builder { folder, copy: folder.join("copy"), confinement };
    let unreadable =
        |cause: io::Error| Unbuilt::Wrong(format!("The submission cannot be unpacked: {cause}."), Vec::new());
    let mut files = unpack::copy(submission, &builder.copy).map_err(unreadable)?;
    let agent = which("javac").map(|_| builder.compile_agent()).transpose()?;
    let launch =
        |command, folder: &Path, is_java| Launch { command, folder: folder.into(), agent: agent.clone(), is_java };

    if let Some(script) = files.iter().find(|file| ["run", "run.sh"].contains(&&*file_name(file))) {
        sheet.program = Some(builder.shown(script));
        return Ok(launch(script_command(script)?, script.parent().expect("a file is in a folder"), false));
    }
    let with = |files: &[PathBuf], extension| -> Vec<_> {
        files.iter().filter(|file| has_extension(file, extension)).cloned().collect()
    };
    let jars = with(&files, "jar");
    if agent.is_none() && !(jars.is_empty() && with(&files, "java").is_empty()) {
        return Err(Trouble::kit("Java programs need a JDK, and there is no javac").into());
    }
    if with(&files, "java").is_empty() {
        if let Some(jar) = jars.iter().rev().filter_map(|jar| Some((rank_jar(jar)?, jar))).max_by_key(|(rank, _)| *rank)
        {
            sheet.program = Some(builder.shown(jar.1));
            return Ok(launch(vec!["java".into(), "-jar".into(), text(jar.1)], &builder.copy, true));
        }
        // A jar that names no main class may be an archive of sources.
        for jar in &jars {
            files.extend(unpack::unzip(jar).and_then(|folder| unpack::files(&folder)).map_err(unreadable)?);
        }
    }
    let sources: Vec<_> =
        with(&files, "java").iter().filter_map(|path| JavaFile::tidy(path).transpose()).collect::<Result<_, _>>()?;
    let Some(main) = choose_main(&sources) else {
        let missing = if sources.is_empty() {
            "no Java source, runnable jar or `run` script"
        } else {
            "no class with a `main` method"
        };
        return Err(Unbuilt::Wrong(format!("The submission has {missing}."), Vec::new()));
    };
    sheet.program = Some(builder.shown(&main.path));
    let class_path = builder.compile(main, &sources, &jars)?;
    let project = main.root.parent().filter(|_| file_name(&main.root) == "src").unwrap_or(&main.root);
    Ok(launch(vec!["java".into(), "-cp".into(), class_path, main.class.clone()], project, true))
}

impl Builder<'_> {
    fn shown(&self, path: &Path) -> String {
        text(path.strip_prefix(&self.copy).unwrap_or(path))
    }

    fn compile_agent(&self) -> Result<PathBuf, Trouble> {
        let (folder, (name, source)) = (self.folder.join("agent"), AGENT_SOURCE);
        fs::create_dir(&folder)?;
        fs::write(folder.join(name), source)?;
        match self.javac(&[text(&folder.join(name))])? {
            Ok(()) => Ok(folder),
            Err(output) => Err(Trouble::Kit(format!("javac does not work: {}", output.join(" ")))),
        }
    }

    /// Returns the class path.
    fn compile(&self, main: &JavaFile, sources: &[JavaFile], jars: &[PathBuf]) -> Result<String, Unbuilt> {
        let classes = self.folder.join("classes");
        fs::create_dir(&classes)?;
        let join = |paths: Vec<&PathBuf>| paths.into_iter().map(|path| text(path)).collect::<Vec<_>>().join(":");
        // A runnable jar is an old build of the program, which must not stand in for a missing source.
        let libraries = jars.iter().filter(|jar| rank_jar(jar).is_none());
        let class_path = join([&classes, &main.root].into_iter().chain(libraries).collect());
        let mut roots: Vec<_> = [main].into_iter().chain(sources).map(|source| &source.root).collect();
        roots.dedup();
        let options = ["-d", &text(&classes), "-cp", &class_path, "-sourcepath", &join(roots), "-Xprefer:source"];
        let options = options.map(String::from);

        let neighbours: Vec<_> =
            sources.iter().filter(|source| source.root == main.root).map(|source| text(&source.path)).collect();
        let Err(output) = self.javac(&[&options[..], &neighbours].concat())? else {
            return Ok(class_path);
        };
        // A file that the program does not use, such as a test or an old copy, need not compile.
        match self.javac(&[&options[..], &[text(&main.path)]].concat())? {
            Ok(()) => Ok(class_path),
            Err(own) => {
                let output = if neighbours.len() > 1 && own.iter().any(|line| line.contains("cannot find symbol")) {
                    output
                } else {
                    own
                };
                let first = output.iter().find(|line| line.contains("error")).cloned().unwrap_or_default();
                Err(Unbuilt::Wrong(format!("It does not compile: {first}"), output))
            }
        }
    }

    fn javac(&self, arguments: &[String]) -> Result<Result<(), Vec<String>>, Trouble> {
        let place = vec!["env".to_owned(), format!("--chdir={}", text(&self.copy))];
        let own = format!("{}/", text(&self.copy));
        // The compiler names files as they were given.
        let arguments =
            arguments.iter().map(|word| if word.ends_with(".java") { word.replace(&own, "./") } else { word.clone() });
        let words = [self.confinement.inner(), place, split(JAVAC), arguments.collect()].concat();
        let mut compiler = Process::spawn(&words, Stdio::null())?;
        let status = watch::until(COMPILE_MILLIS, || Ok(compiler.exit_status(Instant::now())))?;
        Ok(match status {
            Some(status) if status.success() => Ok(()),
            Some(_) => Err(compiler.last_words().iter().map(|line| line.replace(&own, "./")).collect()),
            None => Err(vec!["error: the compiler did not finish in two minutes".into()]),
        })
    }
}

/// A zip keeps no right to execute, and an editor on Windows ends lines in a way that no shell takes.
fn script_command(script: &Path) -> io::Result<Vec<String>> {
    fs::set_permissions(script, Permissions::from_mode(0o755))?;
    if let Ok(source) = fs::read_to_string(script) {
        fs::write(script, source.trim_start_matches('\u{feff}').replace("\r\n", "\n"))?;
    }
    Ok(vec!["sh".into(), "-c".into(), r#"exec "$0""#.into(), text(script)])
}

/// Whether a jar uses the network. None if it names no main class.
fn rank_jar(path: &Path) -> Option<bool> {
    let mut jar = ZipArchive::new(File::open(path).ok()?).ok()?;
    let mut holds = |index: usize, wanted: &[u8]| {
        let mut bytes = Vec::new();
        let read = jar.by_index(index).is_ok_and(|file| file.take(1 << 20).read_to_end(&mut bytes).is_ok());
        read && bytes.windows(wanted.len()).any(|window| window == wanted)
    };
    let names: Vec<_> = ZipArchive::new(File::open(path).ok()?).ok()?.file_names().map(String::from).collect();
    holds(names.iter().position(|name| name == "META-INF/MANIFEST.MF")?, b"Main-Class:").then_some(())?;
    Some((0..names.len().min(200)).any(|index| holds(index, NETWORK_CLASS)))
}
