//! Saves pictures of the view. A photo is drawn by threads and a context of its own, while the walk goes on.

use super::job::Job;
use super::session::Session;
use crate::cancel;
use crate::error::Result;
use crate::export::write_png;
use crate::files::Draft;
use crate::photo::traffic_view;
use crate::render::{Gpu, Quality, Renderer};
use image::RgbImage;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

/// Under the first name that is free. Returns what to tell the user.
pub fn save(picture: RgbImage, credit: Option<&str>) -> Result<String> {
    let mut names = (1..).map(|number: u32| PathBuf::from(format!("cityloom-{number:03}.png")));
    let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    Draft::write(&path, |out| write_png(picture, credit, out))?.commit_as_new()?;
    Ok(format!("Saved {}", path.display()))
}

/// A photo in the making.
pub struct Photo {
    job: Job<String>,
    percent: Arc<AtomicU8>,
}

impl Photo {
    /// It waits for the world to load as far as a photo sees. `shaders` is the user's own folder of them.
    pub fn take(session: &mut Session, shaders: Option<PathBuf>) -> Result<Self> {
        let (camera, mut settings) = (session.camera(), session.settings.clone());
        settings.set_quality(Quality::Photo);
        session.world.load(camera.eye, settings.quality.into());
        session.world.show_traffic(&traffic_view(&camera, &settings));
        let (scene, credit) = (session.world.scene.clone(), session.world.plan().credit());
        let percent = Arc::new(AtomicU8::new(0));
        let told = percent.clone();
        let job = Job::start(move || {
            let gpu = shaders.iter().try_fold(Gpu::headless()?, |gpu, folder| gpu.with_shaders_from(folder))?;
            let mut renderer = Renderer::new(&gpu)?;
            renderer.follow_progress(move |share| {
                cancel::checkpoint();
                told.store((100.0 * share) as u8, Ordering::Relaxed);
            });
            renderer.draw(&scene, &camera, &settings)?;
            save(renderer.picture()?, credit)
        })?;
        Ok(Self { job, percent })
    }

    /// What to tell the user, once it has ended.
    pub fn outcome(&self) -> Option<Result<String>> {
        self.job.wait(Duration::ZERO)
    }

    pub fn status(&self) -> String {
        format!("photo {}%", self.percent.load(Ordering::Relaxed))
    }
}
