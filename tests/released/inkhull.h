#ifndef INKHULL_H
#define INKHULL_H
#include <stdint.h>
#define INKHULL_FACE_TRANSPARENCY_AUTO 0
#define INKHULL_FACE_TRANSPARENCY_DARK 1
#define INKHULL_FACE_TRANSPARENCY_LIT 2
#define INKHULL_FACE_FORMAT_GREY16 0
#define INKHULL_FACE_FORMAT_GREY8 1
#define INKHULL_FACE_FORMAT_RGBA16 2
#define INKHULL_FACE_FORMAT_RGBA8 3
#define INKHULL_FACE_CURVE_COSINE 0
#define INKHULL_FACE_CURVE_ANGLE 1
#define INKHULL_ABI_VERSION 1
#define INKHULL_OK 0
#define INKHULL_INVALID_ARGUMENT 1
#define INKHULL_TOO_LARGE 2
#define INKHULL_OUT_OF_MEMORY 3
#define INKHULL_INTERNAL_ERROR 4
#define INKHULL_FORMAT_FLOAT32 0
#define INKHULL_FORMAT_FLOAT16 1
#define INKHULL_FORMAT_UNORM8 2
#define INKHULL_FORMAT_SNORM8 3
#define INKHULL_FORMAT_UNORM16 4
#define INKHULL_FORMAT_SNORM16 5
#define INKHULL_TOPOLOGY_TRIANGLES 0
#define INKHULL_TOPOLOGY_QUADS 2
#define INKHULL_TOPOLOGY_LINES 3
#define INKHULL_TOPOLOGY_LINE_STRIP 4
#define INKHULL_TOPOLOGY_POINTS 5
#define INKHULL_METHOD_AUTO 0
#define INKHULL_METHOD_SUM 1
#define INKHULL_METHOD_ANGLE 2
#define INKHULL_METHOD_EVEN 3
#define INKHULL_ENCODING_COLOR 0
#define INKHULL_ENCODING_TANGENT_SPACE 1
#define INKHULL_ENCODING_OBJECT_SPACE 2
#define INKHULL_ENCODING_OCTAHEDRAL 3
#define INKHULL_ENCODING_TANGENT 4
#define INKHULL_ENCODING_NORMAL 5
#define INKHULL_WELD_AUTO 0
#define INKHULL_WELD_EXACT 1
#define INKHULL_WELD_DISTANCE 2
typedef struct InkhullFaceMap InkhullFaceMap;
typedef struct InkhullView {
  const void *data;
  uint32_t stride;
  uint32_t format;
  uint32_t components;
} InkhullView;
typedef struct InkhullSubmesh {
  uint32_t first_index;
  uint32_t index_count;
  int32_t base_vertex;
  uint32_t topology;
} InkhullSubmesh;
typedef struct InkhullMesh {
  uint32_t size;
  uint32_t vertex_count;
  struct InkhullView positions;
  struct InkhullView normals;
  struct InkhullView tangents;
  struct InkhullView uvs;
  struct InkhullView alpha;
  const void *indices;
  const struct InkhullSubmesh *submeshes;
  uint32_t index_count;
  uint32_t index_size;
  uint32_t submesh_count;
  uint32_t reserved;
} InkhullMesh;
typedef struct InkhullOptions {
  uint32_t size;
  uint32_t method;
  uint32_t encoding;
  uint32_t weld;
  float weld_distance;
} InkhullOptions;
typedef struct InkhullViewMut {
  void *data;
  uint32_t stride;
  uint32_t format;
  uint32_t components;
} InkhullViewMut;
typedef struct InkhullOutputs {
  uint32_t size;
  uint32_t reserved;
  struct InkhullViewMut baked;
  struct InkhullViewMut normals;
  struct InkhullViewMut tangents;
} InkhullOutputs;
typedef struct InkhullReport {
  uint32_t size;
  uint32_t method;
  float weld_distance;
  uint32_t groups;
  uint32_t split_groups;
  uint32_t triangles;
  uint32_t degenerate_triangles;
  uint32_t repaired_normals;
  uint32_t generated_tangents;
  uint32_t straightened_tangents;
  uint32_t skipped_vertices;
  uint32_t unusable_tangents;
  uint32_t undirected_vertices;
} InkhullReport;
typedef struct InkhullFaceMapOptions {
  uint32_t size;
  uint32_t mask_count;
  uint32_t transparency;
  const float *angles;
} InkhullFaceMapOptions;
typedef struct InkhullFaceMapConflict {
  uint32_t first_mask;
  uint32_t texel_count;
  uint32_t x;
  uint32_t y;
} InkhullFaceMapConflict;
typedef struct InkhullFaceMapReport {
  uint32_t size;
  uint32_t reversed;
  uint32_t conflict_count;
  struct InkhullFaceMapConflict conflicts[63];
} InkhullFaceMapReport;
#ifdef __cplusplus
extern "C" {
#endif // __cplusplus
int32_t inkhull_smooth_colors(const float *positions,
                              const float *normals,
                              const float *tangents,
                              uint32_t vertex_count,
                              float *out_rgba);
int32_t inkhull_bake(const struct InkhullMesh *mesh,
                     const struct InkhullOptions *options,
                     const struct InkhullOutputs *outputs,
                     struct InkhullReport *report);
int32_t inkhull_decode(uint32_t encoding,
                       const struct InkhullView *data,
                       const struct InkhullView *normals,
                       const struct InkhullView *tangents,
                       uint32_t vertex_count,
                       float *out_offsets,
                       uint32_t *out_unbaked);
int32_t inkhull_face_map_create(const struct InkhullFaceMapOptions *options,
                                struct InkhullFaceMap **out_map);
int32_t inkhull_face_map_add_mask(struct InkhullFaceMap *map,
                                  const uint8_t *pixels,
                                  uint32_t width,
                                  uint32_t height,
                                  uint32_t channels);
int32_t inkhull_face_map_write(const struct InkhullFaceMap *map,
                               uint32_t format,
                               uint32_t curve,
                               void *out_texels,
                               uintptr_t out_bytes,
                               struct InkhullFaceMapReport *report);
void inkhull_face_map_destroy(struct InkhullFaceMap *map);
int32_t inkhull_face_map_compare_names(const char *a, const char *b, int32_t *out_order);
int32_t inkhull_face_map_uvs_stacked(const float *positions,
                                     const float *uvs,
                                     uint32_t vertex_count,
                                     const uint32_t *indices,
                                     uint32_t index_count,
                                     uint32_t *out_stacked);
uint32_t inkhull_abi_version(void);
uint32_t inkhull_algorithm_version(void);
void inkhull_release_memory(void);
const char *inkhull_last_error(void);
#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
#endif  /* INKHULL_H */
