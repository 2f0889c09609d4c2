//! Waits for the browser to paint.

use futures::{channel::oneshot, future::select};
use gloo::{
    events::EventListener, render::request_animation_frame, timers::future::TimeoutFuture,
    utils::document,
};

/// Ends just after the next frame. A hidden tab has no frames, so there it ends at once.
pub async fn next_paint() {
    if document().hidden() {
        return;
    }
    let ((on_frame, frame), (on_hiding, hiding)) = (oneshot::channel(), oneshot::channel());
    let _frame = request_animation_frame(|_| _ = on_frame.send(()));
    let _hiding = EventListener::once(&document(), "visibilitychange", |_| _ = on_hiding.send(()));
    select(frame, hiding).await;
    // A frame's callbacks run before it is painted, and a task that they queue runs after.
    TimeoutFuture::new(0).await;
}
