using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Inkhull.Editor
{
    /// <summary>The masks of one face map, with their light angles.</summary>
    [Serializable]
    internal sealed class MaskSeries
    {
        /// <summary>The two folders of a map whose sides differ.</summary>
        internal const string Left = "left", Right = "right";

        public List<string> paths = new List<string>();
        public List<float> angles = new List<float>();
        public bool customAngles;
        public MaskTransparency transparency;

        /// <summary>The folder of masks for light on the right, or empty if the left is mirrored.</summary>
        public string rightFolder = "";

        /// <summary>What was left out of the folders that were added.</summary>
        public List<string> notes = new List<string>();

        private IEnumerable<(string Path, float Angle)> Masks => paths.Zip(angles, (path, angle) => (path, angle));

        /// <summary>Adds files, and the masks directly inside folders.</summary>
        internal void Add(IEnumerable<string> filesAndFolders)
        {
            List<string> added = filesAndFolders.Select(MaskFile.OnDisk)
                .SelectMany(path => Directory.Exists(path) ? MasksIn(path) : new[] { path })
                .Except(paths)
                .ToList();
            Replace(Masks.Concat(added.Select(path => (Path: path, Angle: 0f)))
                .OrderBy(mask => Path.GetFileName(mask.Path), FaceMapOrder.OfNames()));
            if (!customAngles || added.Count == paths.Count)
            {
                SpreadAngles(false);
            }
        }

        internal void RemoveAt(int index)
        {
            paths.RemoveAt(index);
            angles.RemoveAt(index);
            KeepAnglesEven();
            if (paths.Count == 0)
            {
                (rightFolder, notes) = ("", new List<string>());
            }
        }

        internal void Clear() => (paths, angles, notes, rightFolder, customAngles, transparency) =
            (new List<string>(), new List<float>(), new List<string>(), "", false, default);

        /// <summary>Leaves typed angles as they are.</summary>
        internal void KeepAnglesEven(bool reversed = false)
        {
            if (!customAngles)
            {
                SpreadAngles(reversed);
            }
        }

        /// <summary>The masks for the right, read as these are; null if there are none.</summary>
        internal MaskSeries RightSide()
        {
            if (string.IsNullOrEmpty(rightFolder))
            {
                return null;
            }
            var right = new MaskSeries { transparency = transparency };
            right.Add(new[] { rightFolder });
            if (customAngles && right.paths.Count != paths.Count)
            {
                throw new InkhullException($"There are {paths.Count} angles, but {rightFolder} holds {right.paths.Count} masks.");
            }
            if (customAngles)
            {
                right.customAngles = true;
                right.angles = Masks.OrderBy(mask => Path.GetFileName(mask.Path), FaceMapOrder.OfNames())
                    .Select(mask => mask.Angle).ToList();
            }
            return right;
        }

        /// <summary>Settles the order, and feeds every mask to a builder, which the caller disposes.</summary>
        /// <param name="keepGoing">Asked before each file, with its name and the share done; false cancels.</param>
        /// <param name="warnings">Gets what the artist should know.</param>
        internal FaceMapBuilder Read(Func<string, float, bool> keepGoing, List<string> warnings)
        {
            FaceMapImage Decode(int index, int pass) => keepGoing(Name(index), (pass + (float)index / paths.Count) / 2)
                ? MaskFile.Decode(paths[index])
                : throw new OperationCanceledException();
            int threshold = Settle(index => Decode(index, 0));
            var builder = new FaceMapBuilder(paths.Count, customAngles ? angles.ToArray() : null, transparency);
            try
            {
                builder.SetThreshold(threshold);
                for (int i = 0; i < paths.Count; i++)
                {
                    Feed(builder, Decode(i, 1), i);
                }
                (bool reversed, FaceMapConflict[] conflicts) = builder.Report();
                warnings.AddRange(notes.Concat(Warnings(conflicts, reversed, builder.Size.Height)));
                KeepAnglesEven(reversed);
                return builder;
            }
            catch
            {
                builder.Dispose();
                throw;
            }
        }

        /// <summary>A warning for each pair that is not nested, with the place as a paint program counts it.</summary>
        private IEnumerable<string> Warnings(FaceMapConflict[] conflicts, bool reversed, int height)
        {
            foreach (FaceMapConflict conflict in conflicts)
            {
                int first = (int)conflict.firstMask;
                (string front, string side) = reversed ? (Name(first + 1), Name(first)) : (Name(first), Name(first + 1));
                yield return $"{Name(first)} and {Name(first + 1)} are not nested: {conflict.texelCount} texels are lit in " +
                    $"{side} but dark in {front}, where the light is nearer the front. The largest patch is at " +
                    $"({conflict.x}, {height - 1 - conflict.y}) from the top left. " +
                    "Each such texel stays lit for as many degrees as the masks show it lit in total.";
            }
        }

        internal string Name(int index) => Path.GetFileName(paths[index]);

        // Even steps from 0 to 180 degrees, or back.
        private void SpreadAngles(bool reversed) =>
            angles = paths.Select((_, i) => 180f * (reversed ? paths.Count - 1 - i : i) / Math.Max(paths.Count - 1, 1)).ToList();

        private void Replace(IEnumerable<(string Path, float Angle)> ordered)
        {
            var masks = ordered.ToList();
            paths = masks.Select(mask => mask.Path).ToList();
            angles = masks.Select(mask => mask.Angle).ToList();
        }

        private IEnumerable<string> MasksIn(string folder)
        {
            if (Directory.Exists(Path.Combine(folder, Left)) && Directory.Exists(Path.Combine(folder, Right)))
            {
                (folder, rightFolder) = (Path.Combine(folder, Left), Path.Combine(folder, Right));
            }
            string[] files = Directory.GetFiles(folder);
            return Order(files, _ => null, true).Masks.Select(index => files[index]);
        }

        private FaceMapOrder Order(IEnumerable<string> files, Func<int, uint[]> survey, bool asFolder)
        {
            var order = new FaceMapOrder(
                files.Select((path, i) => (Path.GetFileName(path), MaskFile.IsLabelled(path), survey(i))).ToList(), asFolder);
            notes = notes.Union(asFolder ? order.Notes : Array.Empty<string>()).ToList();
            return order;
        }

        /// <summary>Orders the masks by their pictures as well as their names, and gives the brightness that is lit.</summary>
        private int Settle(Func<int, FaceMapImage> decode)
        {
            CheckCount(FaceMapBuilder.MaxMasks + 1); // One may yet prove to be an earlier map.
            FaceMapOrder order = Order(paths, index => FaceMapOrder.Survey(decode(index), transparency), !customAngles);
            // Typed angles outrank everything.
            Replace(customAngles ? Masks.OrderBy(mask => mask.Angle) : order.Masks.Select(index => (paths[index], angles[index])));
            KeepAnglesEven();
            CheckCount(FaceMapBuilder.MaxMasks);
            return order.Threshold;
        }

        private void CheckCount(int most)
        {
            string found = paths.Count == 1 ? $"{paths[0]} is the only one" : $"there are {paths.Count}";
            if (paths.Count < 2 || paths.Count > most)
            {
                throw new InkhullException($"A face map needs 2 to {FaceMapBuilder.MaxMasks} masks, and {found}.");
            }
        }

        private void Feed(FaceMapBuilder builder, FaceMapImage mask, int index)
        {
            if (index > 0 && builder.Size != (mask.Width, mask.Height))
            {
                throw new InkhullException($"{paths[index]} is {mask.Width} x {mask.Height}, but {Name(0)} is " +
                    $"{builder.Size.Width} x {builder.Size.Height}. All masks must have one size.");
            }
            try
            {
                builder.Add(mask.Texels, mask.Width, mask.Height);
            }
            catch (InkhullException error)
            {
                throw new InkhullException($"{paths[index]}: {error.Message}");
            }
        }
    }
}
