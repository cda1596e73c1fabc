using System;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>The shader that will draw the outline, which decides where the bake is stored.</summary>
    public enum OutlinePreset
    {
        /// <summary>Inkhull's shaders, or your own: any channel.</summary>
        Inkhull = 0,

        /// <summary>lilToon: the vertex colours.</summary>
        LilToon = 1,

        /// <summary>Poiyomi 8.1 and later: the vertex colours.</summary>
        Poiyomi = 2,

        /// <summary>MToon: the normals. This changes the shading too, since hard edges become smooth.</summary>
        MToon = 3,

        /// <summary>Shaders that push the hull along the tangent. Normal maps stop working.</summary>
        TangentShaders = 4,
    }

    /// <summary>What a bake does where the channel already holds an artist's work.</summary>
    public enum PaintChoice
    {
        /// <summary>The window and menus ask. Scripts and imports leave the mesh unbaked and say why.</summary>
        Ask = 0,

        /// <summary>Keep the paint, and bake to one of TEXCOORD3 to 7 that is free on every mesh.</summary>
        UseFreeTexCoord = 1,

        /// <summary>Keep red as the width mask in alpha, and replace the rest.</summary>
        MoveRedToAlpha = 2,

        /// <summary>Keep green as the width mask in alpha, and replace the rest.</summary>
        MoveGreenToAlpha = 3,

        /// <summary>Keep blue as the width mask in alpha, and replace the rest.</summary>
        MoveBlueToAlpha = 4,

        /// <summary>Replace what is there. Vertex alpha is still kept.</summary>
        Replace = 5,
    }

    /// <summary>Everything that an editor bake needs to know. The default suits Inkhull's shaders.</summary>
    [Serializable]
    public struct BakeRecipe
    {
        /// <summary>The shader to bake for.</summary>
        public OutlinePreset preset;

        /// <summary>
        /// The method, weld, geometry and channel. Every preset but Inkhull overrides the channel. The default
        /// channel is the colours, or a TEXCOORD where a material may show the colours.
        /// </summary>
        public BakeSettings settings;

        /// <summary>What to do with painted vertex colours, or with a TEXCOORD that is in use.</summary>
        public PaintChoice paint;

        /// <summary>
        /// Keeps the default channel in the colours whatever the materials are, for a shader of your own that reads it there.
        /// </summary>
        public bool alwaysColors;

        /// <summary>Whether a free TEXCOORD is the lowest one, as in an import choice that format version 1 stored.</summary>
        [SerializeField] internal bool lowestFreeTexCoord;

        internal bool LeavesChannelOpen => preset == OutlinePreset.Inkhull && settings.target == BakeTarget.Color && !alwaysColors;

        /// <summary>The settings with the preset's channel.</summary>
        internal BakeSettings Resolve()
        {
            if (!Enum.IsDefined(typeof(PaintChoice), paint))
            {
                throw new ArgumentException($"Unknown paint choice {(int)paint}.");
            }
            BakeSettings resolved = settings.In(preset switch
            {
                OutlinePreset.Inkhull => settings.target,
                OutlinePreset.LilToon or OutlinePreset.Poiyomi => BakeTarget.Color,
                OutlinePreset.MToon => BakeTarget.Normal,
                OutlinePreset.TangentShaders => BakeTarget.Tangent,
                _ => throw new ArgumentException($"Unknown preset {(int)preset}."),
            });
            resolved.Validate();
            return resolved;
        }

        /// <summary>What the channel costs beyond the outline, or null.</summary>
        internal static string SideEffect(BakeTarget target) => target switch
        {
            BakeTarget.Normal => "Baking into the normals changes the shading: hard edges become smooth. Other normals stay as they are.",
            BakeTarget.Tangent => "Baking into the tangents breaks normal maps on these meshes.",
            _ => null,
        };
    }
}
