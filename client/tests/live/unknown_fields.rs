//! A newer server has fields that our types lack. No write may drop them.

mod built_in;
mod custom;
mod relay;
