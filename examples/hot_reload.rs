//! A game loop that picks up edits while it runs.
//!
//! Run `cargo run --example hot_reload -- rules/ages`, and edit a file in that folder.

use rulesmith::{Context, LivePack, Sample, Seed, Watching};
use std::time::Duration;

fn main() -> Result<(), rulesmith::Error> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "rules/ages".to_owned());
    let live = LivePack::open([path], &Context::new(), Watching::Notified)?;
    let reloads = live.subscribe();
    let (seed, mut sample) = (Seed::new("world 7"), Sample::default());

    for frame in 0.. {
        for reload in reloads.try_iter() {
            match reload.error() {
                None => eprintln!("revision {} is in force", reload.revision()),
                Some(error) => error.diagnostics().iter().for_each(|mistake| eprintln!("{mistake}")),
            }
        }
        // Taken once a frame, so that all of a frame's samples come from the same rules.
        if let Some(generator) = live.generator() {
            match generator.sample_into(&seed, frame, &mut sample) {
                Ok(()) => println!("frame {frame}: {} parts {}", sample.parts().len(), sample.text()),
                // An edit can compile and still reject every attempt. The game goes on.
                Err(error) => eprintln!("{error}"),
            }
        }
        std::thread::sleep(Duration::from_millis(500));
    }
    Ok(())
}
