fn main() {
    changeline::start_worker();
}
