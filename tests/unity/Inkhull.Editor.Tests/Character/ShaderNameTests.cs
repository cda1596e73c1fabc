using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull.Editor.Tests
{
    /// <summary>Unity ignores a misspelt property, keyword or pass, so the names in C# are held to the .shader files.</summary>
    public class ShaderNameTests : CharacterStandInTest
    {
        private static readonly string[] Files = StandIn.ShaderFiles;

        // Outside the folders that read other shaders, these are the only properties of other shaders that are named.
        private static readonly string[] Foreign = { "_MainTex_ST" };

        private static string[] Captures(string text, string pattern) =>
            Regex.Matches(text, pattern).Cast<Match>().Select(match => match.Groups[1].Value).ToArray();

        private static string[] InShaders(string pattern) =>
            Files.SelectMany(file => Captures(File.ReadAllText(file), pattern)).Distinct().ToArray();

        private static string[] Keywords =>
            Directory.GetFiles(Path.Combine(StandIn.PackageFolder, "Shaders"), "*", SearchOption.AllDirectories)
                .SelectMany(file => Captures(File.ReadAllText(file), @"#pragma shader_feature\w* (.*\S)")).Distinct().ToArray();

        private static string[] Properties(bool withHidden) => InShaders("Shader \"(.*)\"").Select(Shader.Find)
            .SelectMany(shader => Enumerable.Range(0, shader.GetPropertyCount())
                .Where(i => withHidden || (shader.GetPropertyFlags(i) & ShaderPropertyFlags.HideInInspector) == 0)
                .Select(shader.GetPropertyName))
            .Distinct().ToArray();

        private static string[] Constants(System.Func<string, bool> named) =>
            typeof(ShaderNames).GetFields(BindingFlags.Static | BindingFlags.NonPublic)
                .Where(field => field.IsLiteral && named(field.Name)).Select(field => (string)field.GetRawConstantValue()).ToArray();

        [Test]
        public void EveryPropertyAndKeywordInThePackagesCSharpIsInAShader()
        {
            string[] used = Directory.GetFiles(StandIn.PackageFolder, "*.cs", SearchOption.AllDirectories)
                .Where(file => !file.Contains("/Tests/") && !file.Contains("/Presets/") && !file.Contains("/Materials/")
                    && !file.EndsWith("/FaceMaterials.cs") && !file.EndsWith("Look.cs"))
                .SelectMany(file => Captures(File.ReadAllText(file), "\"(_[A-Z]\\w{2,})\"").Except(Foreign))
                .Distinct().ToArray();
            Assert.Greater(used.Length, 40);
            CollectionAssert.IsEmpty(used.Except(Properties(true)).Except(Keywords).ToArray());
        }

        [Test]
        public void EveryKeywordThatAMaterialSetsIsKeptInStep() =>
            CollectionAssert.AreEquivalent(Keywords,
                ShaderNames.Features.Select(feature => feature.Keyword).Append(ShaderNames.AlphaClipKeyword).ToArray());

        [Test]
        public void TheShadersAndTheirPassTagsExist()
        {
            CollectionAssert.AreEquivalent(InShaders("Shader \"(.*)\""), new[] { ShaderNames.Outline, ShaderNames.Toon, ShaderNames.Face });
            CollectionAssert.IsSubsetOf(Constants(name => name.EndsWith("Pass") && name != nameof(ShaderNames.OutlinePass)),
                InShaders("\"LightMode\" = \"(\\w+)\""));
            foreach (string text in Files.Select(File.ReadAllText))
            {
                StringAssert.Contains($"CustomEditor \"{typeof(InkhullShaderGUI).FullName}\"", text);
            }
        }

        [Test]
        public void SyncLeavesExactlyOneHullOnInEachPipeline(
            [Values(ShaderNames.Outline, ShaderNames.Toon, ShaderNames.Face)] string shader, [Values(0, 1)] int pass,
            [Values(0, 2)] int stencil)
        {
            Material material = NewMaterial(shader);
            material.SetFloat(ShaderNames.OutlinePass, pass);
            material.SetFloat(ShaderNames.OutlineStencil, stencil);
            InkhullMaterials.Sync(material);
            string[] On(string name) => Captures(Files.Select(File.ReadAllText).Single(text => text.Contains($"Shader \"{shader}\"")),
                $"Name \"{name}\"\\s*Tags {{ \"LightMode\" = \"(\\w+)\"").Where(material.GetShaderPassEnabled).ToArray();
            int pipelines = shader == ShaderNames.Outline ? 3 : 2;
            Assert.AreEqual(new[] { pipelines - pass, pass }, new[] { On("Outline").Length, On("OutlineFeature").Length });
            Assert.AreEqual(shader == ShaderNames.Outline ? 0 : 2, On("Forward").Length);
            Assert.AreEqual(shader == ShaderNames.Outline ? stencil : 0, On("StencilMask").Length);
        }

        [Test]
        public void EveryVisiblePropertyIsInExactlyOneGroup() =>
            CollectionAssert.AreEquivalent(Properties(false), PropertyGroups.All.SelectMany(group => group.Properties).ToArray());

        [Test]
        public void EveryPropertyThatAConversionSetsExists(
            [Values("VRM/MToon", "VRM10/MToon10", "Standard", "glTF/PbrMetallicRoughness")] string shader) =>
            CollectionAssert.IsEmpty(MaterialLook.Of(Made(shader, "_OutlineWidthMode=1")).Names.Except(Properties(false)).ToArray());
    }
}
