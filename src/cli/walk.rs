//! `cityloom walk`, which is also what runs when no command is named.

use super::picture::{PictureFlags, ViewFlags};
use super::render::Render;
use super::{ConfigArgument, Loader, print};
use crate::error::{Error, Result};
use crate::viewer::{self, Launch};
use std::ffi::OsString;
use winit::event_loop::EventLoop;

#[derive(clap::Args)]
pub struct Walk {
    #[command(flatten)]
    source: ConfigArgument,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    view: ViewFlags,
    /// Set when no command was named
    #[arg(long, hide = true)]
    or_render: bool,
}

/// Makes the command `walk` where the arguments name none.
pub fn by_default(mut arguments: Vec<OsString>, program: &clap::Command) -> Vec<OsString> {
    let mut rest = arguments.iter().skip(1).map(|argument| argument.to_string_lossy());
    // Only the flags that every command takes can come before its name.
    let first = loop {
        match rest.next() {
            Some(flag) if flag == "--seed" || flag == "--threads" => _ = rest.next(),
            Some(flag) if flag.starts_with("--seed=") || flag.starts_with("--threads=") => {}
            other => break other.unwrap_or_default(),
        }
    };
    let is_typo = |command: &clap::Command| {
        strsim::damerau_levenshtein(command.get_name(), &first) == 1 && !std::path::Path::new(&*first).exists()
    };
    let names_one = program.find_subcommand(&*first).is_some() || program.get_subcommands().any(is_typo);
    if !names_one && !["help", "-h", "--help", "-V", "--version"].contains(&&*first) {
        let after_program = arguments.len().min(1);
        arguments.splice(after_program..after_program, ["walk".into(), "--or-render".into()]);
    }
    arguments
}

impl Walk {
    pub fn run(self, loader: Loader) -> Result<()> {
        self.picture.refuse_photo("walk")?;
        let config = loader.load(&self.source.config)?;
        self.picture.settings(&config, crate::render::Quality::Low)?;
        let (camera, fov) = self.view.camera(&config)?;
        let events = match EventLoop::new() {
            Ok(events) => events,
            Err(_) if self.or_render => {
                let Self { source, picture, view, .. } = self;
                Render::of_walk(source, picture, view).run(loader)?;
                return print(&format!(
                    "There is no display, so the view was rendered to {}. {DISPLAY_ADVICE}",
                    Render::USUAL_OUTPUT
                ));
            }
            Err(_) => {
                return Err(Error::Graphics(format!(
                    "there is no display to open a window on; `cityloom render` needs none. {DISPLAY_ADVICE}"
                )));
            }
        };
        let settings = |config: &_, quality| {
            let mut settings = self.picture.settings(config, quality)?;
            self.picture.follow_view(&self.view, config, &mut settings);
            Ok(settings)
        };
        viewer::run(
            events,
            Launch { config, fov, size: self.picture.size, shaders: self.picture.shaders.clone(), settings: &settings },
            camera,
            loader.seed,
        )
    }
}

const DISPLAY_ADVICE: &str = "A window needs X11 or Wayland; on Debian and Ubuntu, X11 takes libx11-xcb1, libxcursor1, libxi6 and libxkbcommon-x11-0.";
