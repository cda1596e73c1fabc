"""Export for Unity, read back by an independent reader with the tangents that Unity computes."""

from typing import Any
from unittest import mock

import bpy
import numpy as np

from support import BlenderTest, add, paint, read, rigged_character


class Seams(BlenderTest):
    def assert_closed(self, count: int) -> None:
        lines = self.export()["lines"]
        self.assertEqual(len(lines), count)
        for name, line in lines.items():
            with self.subTest(name):
                self.assertGreater(line["seams"], 0)
                self.assertEqual((line["torn"], line["recognised"]), (0, True))

    def add_shapes(self) -> list[Any]:
        kinds = ("cube", "cylinder", "cone", "uv_sphere", "ico_sphere", "torus", "monkey")
        shapes = [
            add(kind, f"{kind} {row}", location=(4 * column, 4 * row, 0))
            for row in range(2)
            for column, kind in enumerate(kinds)
        ]
        for shape in shapes[len(kinds) :]:
            shape.data.shade_smooth()
            shape.data.set_sharp_from_angle(angle=0.7)
        return shapes

    def test_flat_and_smooth_shapes_with_ngons(self) -> None:
        self.assert_closed(len(self.add_shapes()))

    def test_palette_uvs_gradient_uvs_and_none(self) -> None:
        shapes = self.add_shapes()
        for number, shape in enumerate(shapes):
            layer = shape.data.uv_layers[0]
            for loop, uv in zip(shape.data.loops, layer.uv, strict=True):
                height = shape.data.vertices[loop.vertex_index].co.z
                uv.vector = (0.3, 0.6 + 0.1 * height * (number % 3))
            if number % 3 == 2:
                shape.data.uv_layers.remove(layer)
        self.assert_closed(len(shapes))

    def test_uvs_that_are_no_usable_numbers_are_mended_and_named(self) -> None:
        for number, value in enumerate((np.inf, -np.inf, 3e38, 1e20, np.nan)):
            for row, count in enumerate((2, None)):
                shape = add("monkey", f"{value} {row}", location=(4 * number, 4 * row, 0))
                for uv in shape.data.uv_layers[0].uv[:count]:
                    uv.vector = (value, value)
        self.assert_closed(10)
        self.assertEqual(len(self.notes), 10)
        self.assertRegex(self.notes[0], '"-?inf 0" has UVs that are infinite, .*: 2 of')

    def test_collapsed_uvs_far_from_the_origin(self) -> None:
        for uv in add("monkey", "Monkey").data.uv_layers[0].uv:
            uv.vector = (1e5, 0.5)
        self.assert_closed(1)
        self.assertEqual(self.notes, [])

    def test_normals_that_leave_a_face_no_tangent_are_named(self) -> None:
        mesh = add("cone", "Cone", end_fill_type="TRIFAN").data
        normals = [tuple(normal.vector) for normal in mesh.corner_normals]
        mesh.calc_tangents()
        for corner in mesh.polygons[1].loop_indices:
            normals[corner] = tuple(mesh.loops[corner].bitangent)
        mesh.normals_split_custom_set(normals)
        self.export()
        self.assertRegex("".join(self.notes), '"Cone" has normals that lie flat in their face')

    def test_live_modifiers_mirrored_uvs_and_text(self) -> None:
        add("cube", "Bevelled").modifiers.new("Bevel", "BEVEL").segments = 2
        add("monkey", "Subdivided", location=(4, 0, 0)).modifiers.new("Smooth", "SUBSURF")
        mirrored = add("cube", "Mirrored", location=(8, 0, 0), scale=(0.5, 1, 2))
        mirrored.modifiers.new("Mirror", "MIRROR").use_bisect_axis[0] = True
        add("plane", "Thick", location=(12, 0, 0)).modifiers.new("Thick", "SOLIDIFY")
        bpy.ops.object.text_add(location=(16, 0, 0))
        bpy.context.object.data.extrude = 0.1
        self.assert_closed(5)

    def test_a_box_moves_along_its_diagonals(self) -> None:
        add("cube", "Box")
        for position, offset, alpha in self.export()["lines"]["Box"]["corners"]:
            np.testing.assert_allclose(offset, np.array(position) * 0.76, atol=0.02)
            self.assertEqual(alpha, 1)

    def test_two_objects_that_meet_share_their_border(self) -> None:
        add("plane", "Floor")
        add("plane", "Wall", location=(1, 0, -1), rotation=(0, np.pi / 2, 0))
        # Unity's X is the other way round.
        edge = [at for at in self.export()["lines"]["Floor"]["corners"] if at[0][0] == -1]
        np.testing.assert_allclose([at[1] for at in edge], [[-0.84, 0, 0.84]] * 2, atol=0.02)

    def test_the_reader_sees_colours_that_are_no_bake_tear(self) -> None:
        paint(add("cube", "Box"), "Color", lambda _: (0.5, 0.8, 0.9, 1))
        bpy.ops.export_scene.fbx(filepath=str(self.path))
        line = read(self.path)["lines"]["Box"]
        self.assertEqual((line["torn"], line["recognised"]), (line["seams"], False))


class Contents(BlenderTest):
    def test_all_else_arrives_as_with_blenders_own_exporter(self) -> None:
        rigged_character()
        prop = add("cube", "Prop", location=(5, 0, 0))
        bpy.context.scene.collection.objects.link(twin := prop.copy())
        twin.location.x = 8
        ours, plain = self.export(), self.export_plainly()
        self.assertEqual((ours["nodes"], ours["clips"]), (plain["nodes"], plain["clips"]))
        body = ours["nodes"]["Body"]
        self.assertEqual(body["mesh"]["bones"], [["Bone", 8]])
        self.assertEqual(body["mesh"]["shapes"], [["Smile", 1]])
        self.assertEqual(body["materials"], ["Skin", "服"])
        self.assertTrue(ours["clips"])
        self.assertEqual(ours["nodes"]["Prop"]["mesh"]["placed"], 2)
        self.assertEqual([line["torn"] for line in ours["lines"].values()], [0] * 4)

    def test_the_last_settings_of_blenders_exporter_are_used(self) -> None:
        rigged_character()
        last = bpy.context.window_manager.operator_properties_last("export_scene.fbx")
        self.assertIn("Bone_end", self.export()["nodes"])
        last.add_leaf_bones, last.colors_type = False, "NONE"
        self.addCleanup(lambda: [last.property_unset(name) for name in list(last.keys())])
        found = self.export()
        self.assertNotIn("Bone_end", found["nodes"])
        self.assertEqual(found["lines"]["Body"]["torn"], 0)

    def test_shape_keys_stay_where_apply_modifiers_was_turned_off(self) -> None:
        rigged_character().modifiers.new("Smooth", "SUBSURF")
        last = bpy.context.window_manager.operator_properties_last("export_scene.fbx")
        last.use_mesh_modifiers = False
        self.addCleanup(last.property_unset, "use_mesh_modifiers")
        found = self.export()
        self.assertEqual(found["nodes"]["Body"]["mesh"]["shapes"], [["Smile", 1]])
        self.assertEqual(found["lines"]["Body"]["torn"], 0)

    def test_an_instance_of_a_collection_is_baked(self) -> None:
        props, box = bpy.data.collections.new("Props"), add("cube", "Box", location=(0, 3, 0))
        box.users_collection[0].objects.unlink(box)
        props.objects.link(box)
        props.instance_offset.x = 2
        bpy.ops.object.collection_instance_add(collection="Props", location=(0, 0, 5))
        ours = self.export()
        lines = [(line["torn"], line["recognised"]) for line in ours["lines"].values()]
        self.assertEqual(lines, [(0, True)])
        self.assertEqual(ours["nodes"], self.export_plainly()["nodes"])

    def test_a_skin_under_a_modifier_is_exported_at_rest(self) -> None:
        rigged_character().modifiers.new("Bevel", "BEVEL")
        ours = self.export()
        self.assertEqual(ours["nodes"], self.export_plainly()["nodes"])
        self.assertAlmostEqual(max(at[0][2] for at in ours["lines"]["Body"]["corners"]), 1, 4)

    def test_animated_text_arrives_as_with_blenders_own_exporter(self) -> None:
        parent = add("cube", "Sign", location=(1, 2, 3))
        bpy.ops.object.text_add(location=(0, 0, 2), rotation=(1, 0, 0))
        text = bpy.context.object
        text.parent = parent
        text.data.materials.append(bpy.data.materials.new("Ink"))
        for frame in (9, 1):
            text.location.x = frame
            text.keyframe_insert("location", frame=frame)
        ours, plain = self.export(), self.export_plainly()
        self.assertEqual((ours["nodes"], ours["clips"]), (plain["nodes"], plain["clips"]))

    def test_an_object_from_a_linked_file_keeps_its_name(self) -> None:
        library = str(self.folder / "library.blend")
        bpy.data.libraries.write(library, {add("cube", "Linked")})
        bpy.ops.wm.read_homefile(use_empty=True)
        with bpy.data.libraries.load(library, link=True) as (_, wanted):
            wanted.objects = ["Linked"]
        bpy.context.scene.collection.objects.link(wanted.objects[0])
        self.assertEqual(self.export()["lines"]["Linked"]["torn"], 0)


class Colours(BlenderTest):
    def assert_mask_is_the_top(self, **settings: Any) -> None:
        for position, _, alpha in self.export(**settings)["lines"]["Box"]["corners"]:
            self.assertAlmostEqual(alpha, 0.6 * (position[2] > 0), 2)

    def test_a_vertex_group_is_the_width_mask(self) -> None:
        add("cube", "Box").vertex_groups.new(name="線").add(range(1, 8, 2), 0.6, "REPLACE")
        self.assert_mask_is_the_top(mask="線")

    def test_a_colour_attribute_is_the_width_mask(self) -> None:
        paint(add("cube", "Box"), "Mask", lambda at: (0.6 * (at.z > 0), 0, 0, 1), "CORNER")
        self.assert_mask_is_the_top(mask="Mask")

    def test_alpha_under_white_stays_the_width_mask(self) -> None:
        paint(add("cube", "Box"), "Color", lambda at: (1, 1, 1, 0.6 * (at.z > 0)))
        self.assert_mask_is_the_top()

    def test_an_alpha_of_zero_throughout_is_no_mask(self) -> None:
        paint(add("cube", "Box"), "Color", lambda _: (1, 1, 1, 0))
        self.assertEqual({at[2] for at in self.export()["lines"]["Box"]["corners"]}, {1})

    def test_a_mask_that_is_no_number_gives_a_full_line(self) -> None:
        layer = add("cube", "Box").data.color_attributes.new("Mask", "FLOAT_COLOR", "POINT")
        layer.data[0].color, layer.data[1].color = (np.nan, 1, 1, 1), (np.inf, 1, 1, 1)
        corners = self.export(mask="Mask")["lines"]["Box"]["corners"]
        self.assertEqual({alpha for _, _, alpha in corners}, {1})

    def test_paint_is_replaced_only_by_choice(self) -> None:
        box = add("cube", "Box")
        for name in ("Tint", "Other"):
            paint(box, name, lambda at: (1, 0.5 + 0.2 * at.z, 0.5, 1))
        with self.assertRaisesRegex(RuntimeError, '"Box" has painted colors in "Tint"'):
            self.export()
        self.assertFalse(self.path.exists())
        line = self.export(replace_paint=True)["lines"]["Box"]
        self.assertEqual((line["torn"], line["layers"]), (0, ["Tint", "Other"]))

    def test_an_earlier_export_is_not_paint(self) -> None:
        add("monkey", "Monkey")
        self.export()
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.ops.import_scene.fbx(filepath=str(self.path))
        self.assertEqual(self.export()["lines"]["Monkey"]["torn"], 0)


class Failures(BlenderTest):
    def test_a_mask_that_is_missing_or_ambiguous_is_named(self) -> None:
        box = add("cube", "Box")
        with self.assertRaisesRegex(RuntimeError, 'no vertex group or color "Line" on "Box"'):
            self.export(mask="Line")
        paint(box, "Line", lambda _: (1, 1, 1, 1))
        box.vertex_groups.new(name="Other").name = "Line"
        with self.assertRaisesRegex(RuntimeError, '"Box" has both'):
            self.export(mask="Line")

    def test_the_librarys_refusal_names_the_object(self) -> None:
        add("cube", "Good")
        lost = add("cube", "Lost")
        lost.scale = lost.delta_scale = (1e30,) * 3
        with self.assertRaisesRegex(RuntimeError, '"Lost" cannot be baked: to_model'):
            self.export()

    def test_a_vertex_that_is_nowhere_is_named(self) -> None:
        box = add("cube", "Box")
        for value in (np.inf, 1e30, np.nan):
            box.data.vertices[5].co.x = value
            for command in (self.export, bpy.ops.inkhull.preview):
                with self.assertRaisesRegex(RuntimeError, '"Box" cannot be baked: its vertex 5'):
                    command()
        self.assertFalse(self.path.exists())

    def test_a_full_disk_leaves_the_earlier_file_whole(self) -> None:
        add("cube", "Box")
        self.export()
        earlier = self.path.read_bytes()
        full = mock.patch("io_scene_fbx.encode_bin.FBXElem._write", side_effect=OSError("full"))
        with full, self.assertRaisesRegex(RuntimeError, "could not write the FBX: OSError: full"):
            self.export()
        self.assertEqual([file.read_bytes() for file in self.folder.iterdir()], [earlier])

    def test_a_file_that_cannot_be_written_leaves_the_scene_as_it_was(self) -> None:
        rigged_character()
        with self.assertRaisesRegex(RuntimeError, "missing"):
            self.export(filepath=str(self.folder / "missing" / "model.fbx"))
