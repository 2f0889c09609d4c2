fn main() {
    changeline::start_page();
}
