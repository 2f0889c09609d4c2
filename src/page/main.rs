//! The page: one reducer in `state`, the browser's side of things in `browser`, and Yew components
//! that draw what the worker sends.

mod app;
mod browser;
mod components;
mod folders;
mod keys;
mod overview;
mod share;
#[cfg(test)]
mod simulation;
mod state;

fn main() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        root.set_text_content(None);
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
