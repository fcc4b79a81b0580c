//! Shells, floor plans, furniture, and walking and seeing indoors.
mod exporting;
mod fabric;
mod furniture;
mod halls;
mod light;
mod rules;
mod shell;
mod stream;
mod walk;
mod windows;
