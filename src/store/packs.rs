//! Installed packs.
