//! Shells, floor plans, furniture, and walking and seeing indoors.
mod fabric;
mod shell;
mod stream;
mod walk;
