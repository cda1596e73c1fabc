/* Calls the manual's `bake` on a triangle that faces +Z, and prints the status and a colour. */
#include <stdio.h>

int main(void) {
    Vertex v[3] = {{{0, 0, 0}, {0, 0, 1}, {0}, {0, 0}, {255, 255, 255, 77}},
                   {{1, 0, 0}, {0, 0, 1}, {0}, {1, 0}, {255, 255, 255, 77}},
                   {{0, 1, 0}, {0, 0, 1}, {0}, {0, 1}, {255, 255, 255, 77}}};
    const uint16_t indices[] = {0, 1, 2};
    int32_t status = bake(v, 3, indices, 3);
    printf("%d: %d %d %d %d\n", status, v->color[0], v->color[1], v->color[2], v->color[3]);
    return 0;
}
