//! Every command, run as a user runs it.

mod bad_input;
mod browser;
mod compression;
mod corpus;
mod face_model;
mod face_strip;
mod files;
mod geometry;
mod keeping;
mod masks;
mod model;
mod node;
mod outline;
mod pictures;
mod program;
mod released;
mod rims;
mod shapes;
mod validator;
mod whole_model;
