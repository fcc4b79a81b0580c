//! Shells, floor plans, furniture, and walking and seeing indoors.
mod fabric;
mod furniture;
mod shell;
mod stream;
mod walk;
