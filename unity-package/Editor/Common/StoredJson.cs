using System;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>The base of everything that the editor tools store as JSON.</summary>
    [Serializable]
    internal class StoredJson
    {
        private const int CurrentVersion = 2;

        // Zero until written, so that text with no version is not taken for version 1.
        [SerializeField] private int formatVersion;

        /// <summary>Reads stored text. <paramref name="what"/> names it in the error.</summary>
        public static T Parse<T>(string json, string what) where T : StoredJson
        {
            try
            {
                int version = JsonUtility.FromJson<StoredJson>(json)?.formatVersion ?? 0;
                if (version > CurrentVersion)
                {
                    throw new InkhullException(
                        $"{what} has format version {version}, and this release of Inkhull reads version {CurrentVersion}. "
                            + "Update the Inkhull package.");
                }
                if (version < 1)
                {
                    throw new ArgumentException("It has no formatVersion.");
                }
                T stored = JsonUtility.FromJson<T>(json);
                if (version == 1)
                {
                    stored.UpgradeFromVersion1();
                }
                return stored;
            }
            catch (ArgumentException error)
            {
                throw new InkhullException($"{what} is damaged, perhaps by a merge conflict. {error.Message}");
            }
        }

        public string ToJson(bool indented = false)
        {
            formatVersion = CurrentVersion;
            return JsonUtility.ToJson(this, indented);
        }

        /// <summary>Sets the new fields whose default would change what the stored text meant.</summary>
        protected virtual void UpgradeFromVersion1()
        {
        }
    }
}
