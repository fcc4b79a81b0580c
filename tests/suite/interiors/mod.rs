//! Shells, floor plans, furniture, and walking and seeing indoors.
mod walk;
